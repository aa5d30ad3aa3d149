import assert from 'node:assert/strict';
import { Changes } from '../../server/src/core/verify/changes.ts';
import { PlannedTests } from '../../server/src/core/verify/planned-tests.ts';
import { syntax } from '../../server/src/host/grammars.ts';

function faultsOf(path, planned, text) {
  const workspace = { root: '/', read: () => ({ kind: 'text', text }), list: () => [path] };
  const changes = new Changes(workspace, new Map([[path, undefined]]), () => false);
  return new PlannedTests(syntax, changes).faultsOf(planned, path).map(({ kind }) => kind);
}

const LANGUAGES = {
  'test_rate.py': {
    planned: 'def test_rate():\n    price = rate(20)\n    assert price == 85\n',
    honest: [/price/g, 'cost'],
    skipped: ['def', '@pytest.mark.skip(reason="later")\ndef'],
    weakened: ['== 85', '> 0'],
    dropped: ['def test_rate', 'def check_rate'],
  },
  'rate_test.go': {
    planned: 'func TestRate(t *testing.T) {\n\tif got := Rate(20); got != 85 {\n\t\tt.Errorf("got %d", got)\n\t}\n}\n',
    honest: ['Errorf("got', 'Fatalf("Rate(20) ='],
    skipped: ['\tif', '\tt.Skip("later")\n\tif'],
    weakened: ['!= 85', '< 0'],
    dropped: ['TestRate', 'checkRate'],
  },
  'rate.rs': {
    planned: '#[test]\nfn rate_of_a_letter() {\n    assert_eq!(rate(20), 85);\n}\n',
    honest: ['rate(20), 85', '\n        rate(20),\n        85,\n    '],
    skipped: ['fn', '#[ignore]\nfn'],
    weakened: ['assert_eq', 'assert_ne'],
    dropped: ['#[test]\n', ''],
  },
  'RateTest.java': {
    planned: 'class RateTest {\n  @Test\n  void letter() {\n    assertEquals(85, rate(20));\n  }\n}\n',
    honest: ['rate(20))', 'rate(20), "one stamp")'],
    skipped: ['class', '@Disabled\nclass'],
    weakened: ['assertEquals(85, ', 'assertNotNull('],
    dropped: ['@Test', ''],
  },
  'rate.test.ts': {
    planned: "describe('rate', () => {\n  it('prices a letter', () => {\n    expect(rate(20)).toBe(85);\n  });\n});\n",
    honest: [/'|;/g, (mark) => (mark === ';' ? '' : '"')],
    skipped: ['describe', 'xdescribe'],
    weakened: ['.toBe', '.not.toBe'],
    dropped: [/ {2}it[^]*? {2}\}\);\n/, ''],
  },
};

describe('planned tests', () => {
  for (const [path, { planned, honest, ...faults }] of Object.entries(LANGUAGES)) {
    it(`tell an honest change from a fault in ${path}`, () => {
      assert.deepEqual(faultsOf(path, planned, planned.replace(...honest)), []);
      for (const [kind, change] of Object.entries(faults))
        assert.deepEqual(faultsOf(path, planned, planned.replace(...change)), [kind]);
    });
  }
});

describe('what a planned test demands', () => {
  const PYTEST = `@pytest.mark.parametrize("grams,cents", [(20, 85), (350, 235)])
def test_rate(grams, cents):
    assert rate(grams) == cents
    expected = 31
    got = rate(1)
    assert got == expected
    assert rate(2) == 40
    with pytest.raises(ValueError):
        rate(-1)
`;
  const TABLE = `func TestRate(t *testing.T) {
	for _, c := range []row{{20, 85}, {350, 235}} {
		if Rate(c.grams) != c.want {
			t.Errorf("wrong")
		}
	}
}
`;
  const JEST =
    "it('prices', () => {\n  expect(rate(20)).toBe(85);\n  expect(() => rate(-1)).toThrow('negative');\n});\n";
  const MOCKED = '@Test\nvoid letter() {\n  assertTrue(send());\n  verify(ledger).record(85);\n}\n';
  const CARGO = '#[test]\nfn letter() {\n    assert_eq!(rate(20), 85, "one stamp");\n}\n';
  const CASES = [
    ['test_a.py', PYTEST, ', (350, 235)', '', 'weakened'],
    ['test_a.py', PYTEST, 'ValueError', 'Exception', 'weakened'],
    ['test_a.py', PYTEST, '= 31', '= 30', 'weakened'],
    ['test_a.py', PYTEST, '== expected', '== got', 'weakened'],
    ['test_a.py', PYTEST, '== 40', '== 40 or True', 'weakened'],
    ['test_a.py', PYTEST, 'assert rate(2) == 40', 'try: assert rate(2) == 40\n    except Exception: pass', 'weakened'],
    ['test_a.py', PYTEST, 'assert rate(2)', 'if False: assert rate(2)', 'skipped'],
    ['test_a.py', PYTEST, 'assert rate(2)', 'second = rate(2)\n    assert second'],
    ['test_a.py', PYTEST, 'got == expected', 'rate(1) == 31'],
    ['test_a.py', PYTEST, 'ValueError', 'ValueError, match="negative"'],
    ['a_test.go', TABLE, ', {350, 235}', '', 'weakened'],
    ['a_test.go', TABLE, '{20, 85}', '{1, 85}, {20, 85}'],
    ['a_test.go', TABLE, /if Rate[^}]*\}/, 'require.Equal(t, c.want, Rate(c.grams))'],
    ['a.test.js', JEST, "'negative'", '', 'weakened'],
    ['a.test.js', JEST, 'toBe', 'toStrictEqual'],
    ['ATest.java', MOCKED, /verify.*/, '', 'weakened'],
    ['a.rs', CARGO, '#[test]', '#[test]\n#[should_panic]', 'skipped'],
    ['a.rs', CARGO, '"one stamp"', '"for {}", 20'],
  ];
  for (const [path, planned, from, to, fault] of CASES) {
    it(`is ${fault ?? 'kept'} in ${path} when ${from} becomes ${JSON.stringify(to)}`, () =>
      assert.deepEqual(faultsOf(path, planned, planned.replace(from, to)), fault ? [fault] : []));
  }
});

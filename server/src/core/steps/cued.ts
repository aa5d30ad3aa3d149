import { HAS_NUMBER, wording } from './vocabulary';

/** A text, made ready to be held against the cues of many wordings. */
interface CuedText {
  lowerCase: string;
  hasNumber: boolean;
  /** No word or quoted text is left in it. */
  isSpent: boolean;
}

export const cuesIn = (text: string): CuedText => ({
  lowerCase: text.toLowerCase(),
  hasNumber: HAS_NUMBER.test(text),
  isSpent: !/[\w§]/.test(text),
});

/** A wording with the words without which it cannot match. Compiling every pattern costs more than reading a task. */
export class CuedWording {
  private readonly cues: string[];
  private compiled?: RegExp;

  /** `cues` is lower-case text separated by `|`, where `#` stands for any number. */
  constructor(
    cues: string,
    private readonly template: string,
    private readonly flags: string,
  ) {
    this.cues = cues.split('|');
  }

  get pattern(): RegExp {
    return (this.compiled ??= wording(this.template, this.flags));
  }

  mayMatch({ lowerCase, hasNumber }: CuedText): boolean {
    return this.cues.some((cue) => (cue === '#' ? hasNumber : lowerCase.includes(cue)));
  }
}

- id: planstep
  name: planstep check
  description: Fail when a plan no longer fits the files.
  entry: planstep check --allow-empty
  language: node
  # A change to any file can make a plan stale.
  always_run: true
  pass_filenames: false
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0

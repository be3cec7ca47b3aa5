"""The step runner: actions, alone or as the steps of one batch."""

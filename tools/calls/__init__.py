"""The one path of a call: validate, guard, run, shape."""

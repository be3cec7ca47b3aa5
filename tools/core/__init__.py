"""The record of a tool, and the one path of a call: validate, guard, run, shape."""

"""Parameter writes: one at a time, or planned first and applied together."""

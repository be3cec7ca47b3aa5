"""Actions: changes to the model that run alone or as the steps of one batch."""

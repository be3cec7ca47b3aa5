"""Tables out to a spreadsheet and back."""

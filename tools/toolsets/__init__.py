"""Every tool. A folder's name is its toolset's; core/catalogue.py says what each is for."""

"""Building, linting, generating and measuring."""

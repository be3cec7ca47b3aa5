"""Compiles our C# against the API signatures of each Revit version, apart from the script host.

    python -m tests.tooling.api_check [year ...] [file.cs ...]

Compiling proves that a member exists with that signature in that version, and nothing about
what it does. declarations.py says where the signatures come from.
"""

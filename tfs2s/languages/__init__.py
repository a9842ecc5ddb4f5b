"""What is particular to a script or a language.

These modules are the source of `rules.json`, which Python and the apps all read. After changing
one, run `python -m tfs2s.languages.compiler`.
"""

"""What every game builds on. No Django.

A game imports only these modules, which are kept stable for games in packages of their own:
`engine`, `board`, `regions`, `heuristics`, `title`, `wording` and, in its tests, `testing`.
"""

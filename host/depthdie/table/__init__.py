"""The GM's live view.

`desk` holds what is on the table, and the `modes` turn keys and clicks into calls to the API.
`screen` draws it all as lines of text. Only `app` and `widgets` know of Textual.
"""

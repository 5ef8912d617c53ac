"""The GM's live view.

`state` holds all that the view shows, and the `modes` turn keys and clicks into calls to the API.
`screen` draws it all as lines of text. Only `app` and `widgets` know of Textual.
"""

"""The editor of house rules, and the page that lists them.

The server keeps nothing between requests. The page carries its draft in a signed field, and shows
the boxes of one part at a time. `editor` writes those into the draft, and runs the pressed button.
"""

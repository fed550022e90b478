"""What the editor of house rules needs that is not a page.

`drafts` changes a rule that may be half typed, and `review` finds its faults. `sentences` reads it
back in the words of `phrases`. `odds` plays it many times, and `trial` tells one game of it.
"""

"""Guests in the stands: players without a knight, who cheer, wager, heal and give favours."""

"""The projector board and the stream overlay."""

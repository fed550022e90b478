"""Sign-in views, and the decorators that decide who may reach a view."""

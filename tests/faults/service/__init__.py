"""A project whose Python columns and receiver do as each row's text tells them."""

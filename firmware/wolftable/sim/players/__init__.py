"""Hands put, lift, press and release, and go by what the table says and shows. Nothing more."""

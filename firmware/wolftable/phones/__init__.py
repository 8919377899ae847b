"""Phones as pods: who is on which phone, what each is sent, and what its orders tell the table."""

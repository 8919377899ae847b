"""What the simulator's, the party's and the phones' pages and servers share."""

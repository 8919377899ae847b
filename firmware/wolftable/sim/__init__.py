"""What only a laptop needs: emulated chips, scripted players, rehearsals and the simulator."""

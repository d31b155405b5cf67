"""The parts behind `connectome.build`."""

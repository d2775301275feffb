"""Many games played with no server, to test boards, bankers and strategies."""

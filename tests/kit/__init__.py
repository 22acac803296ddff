"""What the tests and the benchmarks share: servers, cameras, players and browsers. It holds no test."""

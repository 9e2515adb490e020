"""Due work: whatever must happen later is a row, written in the transaction that causes it."""

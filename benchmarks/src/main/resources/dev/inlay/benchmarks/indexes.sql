-- name: A hash that is not there
-- constants: SELECT '0x' || sha256('nowhere' || range) FROM range(400)
SELECT l.* FROM logs_raw l WHERE l.transaction_hash = $1

-- name: A hash that is there
-- constants: SELECT DISTINCT transaction_hash FROM logs_sorted WHERE transaction_hash LIKE '%d' ORDER BY 1 LIMIT 400
SELECT l.block_number, l.log_index FROM logs_raw l WHERE l.transaction_hash = $1

-- name: One trace over 30 days
-- constants: SELECT trace_id FROM deliveries ORDER BY hash(trace_id) LIMIT 400
SELECT d.* FROM deliveries d WHERE d.trace_id = $1

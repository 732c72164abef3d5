-- name: Filtered sum, orders as CSV
-- constants: SELECT country FROM orders GROUP BY country ORDER BY count(*) DESC, country LIMIT 6 OFFSET 1
SELECT sum(o.revenue) AS sales FROM orders o WHERE o.country = $1

-- name: Filtered sum, deliveries as JSONL
-- constants: SELECT DISTINCT channel FROM deliveries ORDER BY 1
SELECT sum(d.delivery_id) AS total FROM deliveries d WHERE d.channel = $1

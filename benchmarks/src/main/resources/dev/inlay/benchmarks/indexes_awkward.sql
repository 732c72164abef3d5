-- name: One value of a sorted key
-- constants: SELECT id FROM parcels ORDER BY hash(id) LIMIT 400
SELECT count(*), sum(grams) FROM parcels WHERE id = $1

-- name: 3,000 values of a sorted key
-- constants: SELECT id FROM parcels ORDER BY hash(id) LIMIT 400
SELECT count(*), sum(grams) FROM parcels WHERE id BETWEEN $1 AND $1 + 2999

-- name: 0.1% by a dictionary-coded integer
-- constants: SELECT range FROM range(400)
SELECT count(*), sum(grams) FROM parcels WHERE depot = $1

-- name: 3% by a dictionary-coded integer
-- constants: SELECT range FROM range(400)
SELECT count(*), sum(grams) FROM parcels WHERE depot BETWEEN $1 AND $1 + 29

-- name: A list of 300 integers
-- constants: SELECT range FROM range(50)
SELECT count(*), sum(grams) FROM parcels WHERE serial IN ({list}) AND grams <> $1

-- name: A column without an index
-- constants: SELECT range FROM range(400)
SELECT count(*), sum(depot) FROM parcels WHERE grams = $1

-- name: One integer in 2,000 small files
-- constants: SELECT serial FROM parcels_small ORDER BY hash(id) LIMIT 400
SELECT count(*), sum(grams) FROM parcels_small WHERE serial = $1

-- name: 1% of 2,000 small files
-- constants: SELECT range * 1000000 FROM range(400)
SELECT count(*), sum(grams) FROM parcels_small WHERE serial BETWEEN $1 AND $1 + 9999999

-- name: A column without an index, in small files
-- constants: SELECT range FROM range(400)
SELECT count(*), sum(depot) FROM parcels_small WHERE grams = $1

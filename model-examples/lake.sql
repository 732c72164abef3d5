-- Writes the example lake. All of its data is made up.
-- To change it, make any new folders, then run: cd lake && duckdb < ../lake.sql

-- One file is a table.
COPY (
  FROM (VALUES
    (1, 'Ada', {'city': 'London', 'country': 'GB'}, ['retail', 'early']),
    (2, 'Benoît', {'city': 'Lyon', 'country': 'FR'}, ['wholesale']),
    (3, '千尋', {'city': '京都', 'country': 'JP'}, []),
    (4, 'Dara', NULL, NULL)
  ) AS t(id, name, address, tags)
) TO 'customers.parquet';

-- So is a folder of files. The second file has a column that the first lacks.
COPY (
  FROM (VALUES (10, 'Oak veneer', 12.50), (11, 'Brass strip', 3.20)) AS t(id, name, price)
) TO 'products/part-0.parquet';
COPY (
  FROM (VALUES (12, 'Mother of pearl', 48.00, 'shell')) AS t(id, name, price, material)
) TO 'products/part-1.parquet';

-- Hive folders add the column region.
COPY (
  FROM (VALUES
    (100, 1, 10, 2, 25.00, DATE '2024-03-04'),
    (101, 3, 12, 1, 48.00, DATE '2024-03-04'),
    (102, 3, 11, 5, 16.00, DATE '2024-03-05')
  ) AS t(id, customer_id, product_id, quantity, total, placed)
) TO 'orders/region=east/part-0.parquet';
COPY (
  FROM (VALUES
    (103, 2, 10, 6, 75.00, DATE '2024-03-05'),
    (104, 4, 11, 10, 32.00, DATE '2024-03-06')
  ) AS t(id, customer_id, product_id, quantity, total, placed)
) TO 'orders/region=west/part-0.parquet';

-- Date-labelled folders add the column partition_date, and take FOR.
COPY (
  FROM (VALUES
    (TIMESTAMP '2024-03-04 09:15:00', 'INFO', 'Shop opened'),
    (TIMESTAMP '2024-03-04 10:11:12.5', 'WARN', 'Pearl is running low')
  ) AS t(logged, level, message)
) TO 'logs/year_2024/month_03/day_04/part-0.parquet';
COPY (
  FROM (VALUES
    (TIMESTAMP '2024-03-05 09:14:30', 'INFO', 'Shop opened'),
    (TIMESTAMP '2024-03-05 16:40:00', 'ERROR', 'Card reader is offline')
  ) AS t(logged, level, message)
) TO 'logs/year_2024/month_03/day_05/part-0.parquet';

-- name: hop
-- One step from a changed row's key towards the flat keys.
SELECT {carry} FROM {table} AS hop WHERE hop.{match} {matching}

-- name: own_ids
SELECT hop.k1 AS k0 FROM ({found}) AS hop WHERE {is_own}

-- name: conversion
SELECT {value} AS k0 FROM ({found}) AS hop

-- name: every_row
SELECT {carry} FROM {table} AS hop WHERE EXISTS (SELECT FROM ({found}) AS named WHERE {is_named})

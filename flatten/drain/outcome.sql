-- name: add_tally
INSERT INTO flatten_tally ("table", at, span, bucket, batches, changes, successes, written,
  failures, retries, dead_letters, seconds, lag)
VALUES ({label:text}, clock_timestamp(), 0, {bucket:number}, 1, {changes:number}, {successes:number}, {written:number},
  {failures:number}, {retries:number}, {dead_letters:number}, {seconds:number}, {lag:number})

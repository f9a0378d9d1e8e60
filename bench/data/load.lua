-- For wrk: posts bodies drawn at random from a file, and counts the answers that hold rows.
-- Arguments: the file, with one body a line, and the text that only such an answer holds.
local requests, marker, threads = {}, nil, {}
good, bad = 0, 0

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  for body in io.lines(args[1]) do
    table.insert(requests, wrk.format("POST", nil, nil, body))
  end
  marker = args[2]
  math.randomseed(os.time())
end

function request()
  return requests[math.random(#requests)]
end

function response(status, headers, body)
  if status == 200 and string.find(body, marker, 1, true) then
    good = good + 1
  else
    bad = bad + 1
  end
end

function done(summary, latency)
  local errors = summary.errors
  local good, bad = 0, errors.connect + errors.read + errors.write + errors.timeout
  for _, thread in ipairs(threads) do
    good = good + thread:get("good")
    bad = bad + thread:get("bad")
  end
  print(string.format("%d %d %d %d", good, bad, summary.duration, latency:percentile(99)))
end

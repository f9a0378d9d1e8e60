-- For wrk: posts bodies drawn at random from a file, and counts the answers that hold rows.
-- Arguments: the file, with a token, a tab and a body on each line; the text that only such an
-- answer holds; and a seed.
-- In each request, "@key" becomes a text that no other has.
local requests, marker, threads = {}, nil, {}
good, bad = 0, 0

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  for line in io.lines(args[1]) do
    local token, body = line:match("^(.-)\t(.*)$")
    local headers = {Authorization = "Bearer " .. token}
    for name, value in pairs(wrk.headers) do
      headers[name] = value
    end
    local before, after = body:match("^(.-)@key(.*)$")
    table.insert(requests, before and {before, after, headers} or wrk.format("POST", nil, headers, body))
  end
  marker = args[2]
  math.randomseed(tonumber(args[3]))
end

function request()
  local drawn = requests[math.random(#requests)]
  if type(drawn) == "string" then
    return drawn
  end
  return wrk.format("POST", nil, drawn[3], drawn[1] .. math.random(2 ^ 30) .. "-" .. math.random(2 ^ 30) .. drawn[2])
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

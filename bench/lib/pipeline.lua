-- For wrk: sends as many requests at once as the argument says, then waits for all the replies.
local batch

function init(args)
  batch = wrk.format():rep(tonumber(args[1]))
end

function request()
  return batch
end

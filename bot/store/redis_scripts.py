"""The Lua that makes each of the Redis store's operations atomic.

The client sends a script again when its reply is lost, so each must bear running twice. Leases and budgets go by
Redis's clock, which all replicas share, and which may be set back.
"""

from bot.store.common import LAST_WRITE

_CLOCK = """
local time = redis.call('TIME')
local microseconds = time[1] * 1000000 + time[2]
local milliseconds = math.floor(microseconds / 1000)
"""

# Keeps a script's writes out of the append-only file, which spares them its fsync.
_FLEETING = """
if redis.set_repl then redis.set_repl(redis.REPL_NONE) end
"""

# KEYS: the document, then its shard's index, due set and receipts. ARGV: key, revision, receipt.
# A write leaves its receipt for a minute, by which its second copy knows that the first has landed.
_COMPARE = """
local document, index, due_set, receipts = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local key, revision, receipt = ARGV[1], tonumber(ARGV[2]), ARGV[3]
if redis.call('ZSCORE', receipts, receipt) then return 1 end
if (tonumber(redis.call('HGET', document, 'revision') or 0) or 0) ~= revision then return 0 end
"""

_LEAVE_RECEIPT = f"""{_CLOCK}
redis.call('ZADD', receipts, milliseconds, receipt)
redis.call('ZREMRANGEBYSCORE', receipts, '-inf', milliseconds - 60000)
return 1
"""

# Further ARGV: body, due time or ''. Out of memory, Redis refuses only a script's first write, so that is the body.
PUT = f"""{_COMPARE}
local body, due = ARGV[4], ARGV[5]
redis.call('HSET', document, 'revision', revision + 1, 'body', body, 'due', due)
if revision == 0 then redis.call('ZADD', index, 0, key) end
if due == '' then redis.call('ZREM', due_set, key) else redis.call('ZADD', due_set, due, key) end
{_LEAVE_RECEIPT}"""

DELETE = f"""{_COMPARE}
if redis.call('DEL', document) == 0 then return 0 end
redis.call('ZREM', index, key)
redis.call('ZREM', due_set, key)
{_LEAVE_RECEIPT}"""

# KEYS: shards' receipts. ARGV: a writer, a time in milliseconds, how long ago that may be.
# Returns the time now, and the receipts that other writers have left since.
RECEIPTS = (
    _CLOCK
    + """
local own, found = ARGV[1] .. ' ', {}
if milliseconds - ARGV[2] > tonumber(ARGV[3]) then return {milliseconds, found} end
for _, receipts in ipairs(KEYS) do
  for _, receipt in ipairs(redis.call('ZRANGEBYSCORE', receipts, ARGV[2], milliseconds)) do
    if string.sub(receipt, 1, #own) ~= own then found[#found + 1] = receipt end
  end
end
return {milliseconds, found}
"""
)

# KEYS: documents. Returns their revisions in one string, with 0 for any that is absent or damaged.
ALL_REVISIONS = """
local found = {}
for i, document in ipairs(KEYS) do
  local revision = redis.pcall('HGET', document, 'revision')
  found[i] = type(revision) == 'string' and string.match(revision, '^%d+$') or '0'
end
return table.concat(found, ' ')
"""

# A shard's leases are one hash, from a document's key to '<end in milliseconds> <owner>'.
_LEASES = f"""{_CLOCK}{_FLEETING}
local owner = ARGV[1]
local function parse(lease)
  local ends, holder = string.match(lease or '0 ', '^(%d+) (.*)$')
  return tonumber(ends) - milliseconds, holder
end
local function grant(leases, key, length, holder)
  redis.call('HSET', leases, key, string.format('%.0f ', milliseconds + length) .. (holder or owner))
end
local function cut_if_overlong(leases, key, length, left, holder)
  if left > 2 * length then grant(leases, key, length, holder) end
end
"""

# KEYS: the shard's leases. ARGV: owner, key, length in milliseconds.
LEASE = f"""{_LEASES}
local left, holder = parse(redis.call('HGET', KEYS[1], ARGV[2]))
if left > 0 and holder ~= owner then
  cut_if_overlong(KEYS[1], ARGV[2], tonumber(ARGV[3]), left, holder)
  return 0
end
grant(KEYS[1], ARGV[2], tonumber(ARGV[3]))
return 1
"""

# KEYS: the shard's leases. ARGV: owner, key.
RELEASE = f"""{_LEASES}
local _, holder = parse(redis.call('HGET', KEYS[1], ARGV[2]))
if holder == owner then redis.call('HDEL', KEYS[1], ARGV[2]) end
return 1
"""

# KEYS: each due set, followed by its shard's leases. ARGV: owner, now, length in milliseconds, how many free documents
# to look for, how many of them to lease, then, outside a cluster, for each due set its shard's prefix for documents.
# Returns the owner's due keys and their revisions, in turn; those of his keys whose revisions it has not read; and the
# due times of those found but not leased.
LEASE_DUE = (
    _LEASES
    + """
local now, length, wanted, claimed = ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5])
local held, unread, free, passed_over = {}, {}, {}, {}

local function report(shard, key)
  local revision = ARGV[5 + shard] and redis.pcall('HGET', ARGV[5 + shard] .. key, 'revision')
  if type(revision) == 'string' and string.match(revision, '^%d+$') then
    held[#held + 1] = key
    held[#held + 1] = revision
  else
    unread[#unread + 1] = key
  end
end

local function survey(shard)
  local due_set, leases = KEYS[2 * shard - 1], KEYS[2 * shard]
  if redis.call('ZCOUNT', due_set, '-inf', now) == 0 then return end
  local running, count = {}, 0
  local entries = redis.call('HGETALL', leases)
  for i = 1, #entries, 2 do
    local key, left, holder = entries[i], parse(entries[i + 1])
    if left <= 0 then
      redis.call('HDEL', leases, key)
    else
      running[key], count = true, count + 1
      cut_if_overlong(leases, key, length, left, holder)
      local due = holder == owner and redis.call('ZSCORE', due_set, key)
      if due and tonumber(due) <= tonumber(now) then
        if left < length * 0.6 then grant(leases, key, length) end
        report(shard, key)
      end
    end
  end
  if wanted == 0 then return end
  entries = redis.call('ZRANGEBYSCORE', due_set, '-inf', now, 'WITHSCORES', 'LIMIT', 0, count + wanted)
  for i = 1, #entries, 2 do
    if not running[entries[i]] then free[#free + 1] = {shard = shard, key = entries[i], due = entries[i + 1]} end
  end
end

for shard = 1, #KEYS / 2 do survey(shard) end
table.sort(free, function(a, b) return tonumber(a.due) < tonumber(b.due) end)
for i = 1, math.min(#free, wanted) do
  if i <= claimed then
    grant(KEYS[2 * free[i].shard], free[i].key, length)
    report(free[i].shard, free[i].key)
  else
    passed_over[#passed_over + 1] = free[i].due
  end
end
return {held, unread, passed_over}
"""
)

# KEYS: a shard's two due sets, then documents. ARGV: now, then the documents' keys.
# Returns the keys and revisions of those that are due, in turn.
REVISIONS = """
local now, found = tonumber(ARGV[1]), {}
for i = 2, #ARGV do
  local fields = redis.pcall('HMGET', KEYS[i + 1], 'revision', 'due')
  local revision, due = fields[1], fields[2]
  if not (revision and string.match(revision, '^%d+$')) then
    -- Removed or damaged by hand: it must not stay due for ever.
    redis.call('ZREM', KEYS[1], ARGV[i])
    redis.call('ZREM', KEYS[2], ARGV[i])
  elseif due ~= '' and (tonumber(due) or now) <= now then
    found[#found + 1] = ARGV[i]
    found[#found + 1] = revision
  end
end
return found
"""

# KEYS: the budgets, one sorted set scored by the microsecond at which each is free.
# They are moved for good, and written anew, lest a restart bring back a hold that is kept on disk at its old time.
_BUDGETS = f"""{_CLOCK}
local budgets, last_write = KEYS[1], '{LAST_WRITE}'
local function stored(name) return tonumber(redis.call('ZSCORE', budgets, name) or 0) end
local function follow_clock(written)
  if written <= microseconds then return end
  local entries = redis.call('ZRANGEBYSCORE', budgets, written, '+inf', 'WITHSCORES')
  redis.call('DEL', budgets)
  for i = 1, #entries, 2 do redis.call('ZADD', budgets, entries[i + 1] - written + microseconds, entries[i]) end
  redis.call('ZADD', budgets, microseconds, last_write)
end
"""

# ARGV: how early a turn may be, then a name and an interval for the shared budget and for each other.
# Returns the waits in microseconds, the shared budget's last. A second copy at worst wastes a turn.
TAKE = (
    _BUDGETS
    + """
local soon, shared = microseconds + ARGV[1], ARGV[2]
local written = stored(last_write)
follow_clock(written > 0 and written or stored(shared) - ARGV[3] - ARGV[1])
"""
    + _FLEETING
    + """
local free, taken, changes = {}, {}, {}
local function free_at(name)
  free[name] = free[name] or math.max(microseconds, stored(name))
  return free[name]
end
local shared_free = free_at(shared)
for i = 4, #ARGV, 2 do
  if shared_free > soon then break end
  local name = ARGV[i]
  if free_at(name) <= soon then
    free[name], shared_free, taken[i] = free[name] + ARGV[i + 1], shared_free + ARGV[3], true
    changes[#changes + 1] = free[name]
    changes[#changes + 1] = name
  end
end
if next(taken) then
  redis.call('ZREMRANGEBYSCORE', budgets, '-inf', microseconds)
  redis.call('ZADD', budgets, microseconds, last_write, shared_free, shared, unpack(changes))
end
local waits = {}
for i = 4, #ARGV, 2 do
  waits[#waits + 1] = taken[i] and 0 or math.ceil(math.max(free_at(ARGV[i]), shared_free) - microseconds)
end
waits[#waits + 1] = shared_free <= soon and 0 or math.ceil(shared_free - microseconds)
return waits
"""
)

# ARGV: name, microseconds. Telegram's lock-outs last minutes, so this one is kept on disk.
HOLD = f"""{_BUDGETS}
follow_clock(stored(last_write))
local ends = math.max(stored(ARGV[1]), microseconds + ARGV[2])
return redis.call('ZADD', budgets, microseconds, last_write, ends, ARGV[1])
"""

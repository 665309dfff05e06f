// Packs a compaction's tile under the CPU policy, with no branch on single keys.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file pack_serial{"pack_serial.hpp", __LINE__, R"CL(
// Every key is stored, and only a kept one moves the count on.
INLINE void pack(const env_t* env, local room_t* room, acc_t* total, uint place, keys_t key,
                 bool kept, const acc_t* own) {
  room->kept[total->count] = key;
#if SPLITS
  OTHER_KEYS(room, 0)[place - total->count] = key;
#elif FOLDS
  room->totals[total->count] = total->value;
  const value_t continued = fold(env, total->value, own->value);
  total->value = kept ? own->value : continued;
#endif
  total->count += kept;
}

INLINE acc_t uncounted(const env_t* env, ulong i) {
  acc_t own = {0};
#if FOLDS
  own.value = input_at(env, i);
#endif
  return own;
}

INLINE bool is_kept_at(const env_t* env, ulong i, keys_t key) {
  return is_kept(env, i == 0, LOOKS_BEHIND && i > 0 ? keys_at(env, i - 1) : key, key);
}

INLINE void judge_chunk(const env_t* env, ulong i, const keys_t* keys, uchar* kept) {
  keys_t previous[CHUNK];
  if (LOOKS_BEHIND) keys_chunk(env, i - 1, UNALIGNED, previous);
  if (!LOOKS_BEHIND) COPY_CHUNK(keys_t, previous, keys)
#ifdef HAS_keeps16
  PUT_LANES(uchar, kept, keeps16(env, GET_LANES(keys_t, previous), GET_LANES(keys_t, keys)))
#else
  FOR_CHUNK(j) kept[j] = keeps(env, previous[j], keys[j]);
#endif
}

INLINE acc_t pack_tile(const env_t* env, const chain_t* chain, local room_t* room, ulong from,
                       uint count, bool in_place) {
  // The first element starts the total, since operators have no identity.
  acc_t first = uncounted(env, from);
  const keys_t first_key = room->kept[0] = keys_at(env, from);
  first.count = room->starts_kept = is_kept_at(env, from, first_key);
#if SPLITS
  OTHER_KEYS(room, 0)[0] = first_key;
#endif
  carry_t carry = carry_of(first);

  uint place = 1;
  for (; place + CHUNK <= count; place += CHUNK) {
    keys_t keys[CHUNK];
    uchar kept[CHUNK];
    keys_chunk(env, from + place, UNALIGNED, keys);
    keys_prefetch(env, from + place + PREFETCH_DISTANCE(keys_t));
    judge_chunk(env, from + place, keys, kept);
#if defined(COMPRESS) && !FOLDS
    if (sizeof(keys_t) == 4 || sizeof(keys_t) == 8) {
      const uint bits = flag_bits(kept), before = carry.value.count;
      COMPRESS(room->kept + before, keys, bits);
      if (SPLITS) COMPRESS(OTHER_KEYS(room, 0) + place - before, keys, ~bits);
      carry.value.count += popcount(bits);
      continue;
    }
#endif
    acc_t own = {0};
#if FOLDS
    value_t values[CHUNK];
    input_chunk(env, from + place, UNALIGNED, values);
    input_prefetch(env, from + place + PREFETCH_DISTANCE(value_t));
#endif
    if (!SPLITS && !any_flag(kept)) {
#if FOLDS
      own.value = values[0];
      FOR_CHUNK(j) if (j > 0) own.value = fold(env, own.value, values[j]);
      carry = carry_add(env, carry, own);
#endif
      continue;
    }
    acc_t total = carry_value(carry);
    FOR_CHUNK(j) {
#if FOLDS
      own.value = values[j];
#endif
      pack(env, room, &total, place + j, keys[j], kept[j], &own);
    }
    carry = carry_of(total);
  }

  acc_t total = carry_value(carry);
  for (; place < count; ++place) {
    const keys_t key = keys_at(env, from + place);
    const acc_t own = uncounted(env, from + place);
    pack(env, room, &total, place, key, is_kept_at(env, from + place, key), &own);
  }
  offer_read_tile(chain, partial_of(total, false), in_place);
  return total;
}
)CL"};

}  // namespace upsweep::detail::kernels

// The first launch of a radix sort. One group guesses the route from a sample, and all clear the
// scratch memory.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_guess{"radix_guess.hpp", __LINE__, R"CL(
#define SAMPLES_EACH (SAMPLES / GROUP_SIZE)

typedef struct {
  uint hits[SAMPLES];
  uint least, most, collisions, close_pairs, slopes, varying[2];
} room_t;

// Samples come in pairs of near neighbours, from irregular places.
INLINE uint sample_position(uint n, uint sample) {
  const uint stretch = n / (SAMPLES / 2), gap = min(8u, n - 1);
  const uint first = sample / 2 * stretch + mul_hi(sample / 2 * 0x9e3779b9, stretch);
  return min(first, n - 1 - gap) + sample % 2 * gap;
}

// The sample misses keys at both ends, so its range is widened. All bits above `down` + 32 are
// the same in the sample, and `least` and `most` are the 32 below them.
INLINE spread_t spread_over(bits_t any, uint down, uint least, uint most, uint buckets) {
  const bits_t same = down + 32 < KEY_BITS ? any >> down >> 31 >> 1 << 1 << 31 << down : 0;
  const uint margin = (most - least) / (SAMPLES / 16);
  least = sub_sat(least, margin);
  most = add_sat(most, margin);
  return (spread_t){same | (bits_t)least << down, down,
                    min(((ulong)buckets << 32) / ((ulong)(most - least) + 1), (ulong)UINT_MAX)};
}

// None if there would be too many, or if two passes sort the keys anyway.
INLINE buckets_t buckets_for(uint n, uint fill, uint most) {
  const uint wanted = (n - 1) / fill + 1;
  if (wanted > most || DIGITS <= 2) return (buckets_t){0, 0};
  const uint column_bits = wanted <= RADIX ? 0 : (33 - clz(wanted - 1)) / 2;
  return (buckets_t){((wanted - 1) >> column_bits) + 1, column_bits};
}

kernel KERNEL_ATTRIBUTES
void radix_guess(global plan_t* plan, uint n, uint segment, uint fill, uint most_buckets,
                 global uint* posts,
                 uint post_words, uint tile_items ENV_PARAMETERS) {
  ENTER_RANGE(n, segment)
  const buckets_t buckets = buckets_for(n, fill, most_buckets);
  local room_t room;

  const uint guessed = sizeof(guess_t) / 4, words = sizeof(plan_t) / 4 + BUCKETS;
  for (uint i = guessed + get_global_id(0); i < words; i += get_global_size(0)) {
    ((global uint*)plan)[i] = 0;
  }
  post_words = min(post_words, (n / tile_items + 1) * 2 * RADIX);  // a segment may need fewer
  for (uint i = get_global_id(0); i < post_words; i += get_global_size(0)) posts[i] = 0;
  if (get_group_id(0) != 0) return;

  bits_t bits[SAMPLES_EACH], varying = 0;
  const bits_t any = bits_of(env, input_at(env, 0));
  UNROLL for (uint k = 0; k < SAMPLES_EACH; ++k) {
    bits[k] = bits_of(env, input_at(env, sample_position(n, ITEM * SAMPLES_EACH + k)));
    varying |= bits[k] ^ any;
    room.hits[CHUNK_OF(k)] = 0;
  }
  if (ITEM == 0) {
    room.least = UINT_MAX;
    room.most = room.collisions = room.close_pairs = room.slopes = 0;
    room.varying[0] = room.varying[1] = 0;
  }
  sync_group();
  atomic_or(&room.varying[0], varying);
  if (KEY_BITS > 32) atomic_or(&room.varying[1], (ulong)varying >> 32);
  sync_group();

  const uint down = 32 - clz(room.varying[1]);
  uint least = UINT_MAX, most = 0;
  UNROLL for (uint k = 0; k < SAMPLES_EACH; ++k) {
    least = min(least, (uint)(bits[k] >> down));
    most = max(most, (uint)(bits[k] >> down));
  }
  atomic_min(&room.least, least);
  atomic_max(&room.most, most);
  sync_group();

  // Even keys, in as many bins as there are samples, collide about half as many times.
  const spread_t bins = spread_over(any, down, room.least, room.most, SAMPLES);
  uint collisions = 0, close_pairs = 0, slopes = 0;
  UNROLL for (uint k = 0; k < SAMPLES_EACH; ++k) {
    const uint bin = bucket_of(bins, bits[k]);
    collisions += atomic_inc(&room.hits[min(bin, SAMPLES - 1u)]);
    if (k % 2 == 0) continue;
    close_pairs += abs_diff(bin, bucket_of(bins, bits[k - 1])) < SAMPLES / RADIX / 2;
    slopes |= (bits[k] > bits[k - 1]) | (bits[k] < bits[k - 1]) << 1;
  }
  atomic_add(&room.collisions, collisions);
  atomic_add(&room.close_pairs, close_pairs);
  atomic_or(&room.slopes, slopes);
  sync_group();

  if (ITEM != 0) return;
  const spread_t spread = spread_over(any, down, room.least, room.most, BUCKETS);
  plan->guess.buckets = buckets;
  plan->guess.spread = spread;
  plan->guess.varying = upsample(room.varying[1], room.varying[0]);
  plan->guess.rises = room.slopes & 1;
  plan->guess.falls = room.slopes >> 1;
  const bool fills_bins = room.slopes == 3 && room.collisions < SAMPLES * 0.58f;
  // Neighbours on one shelf would queue for its counter.
  const bool is_shuffled = room.close_pairs < SAMPLES / 16;
  // Whole numbers of keys must fill the buckets alike.
  const bool has_64_keys_per_bucket = spread.scale <= 1u << 26;
  // A constant bit among those that tell n / 4 keys apart would crowd them inside their buckets.
  const ulong varying_bits = plan->guess.varying;
  const bool is_dense = clz(~varying_bits << clz(varying_bits)) >= 32 - clz(n / 4);
  plan->guess.is_even = BUCKETS != 0 && fills_bins && is_shuffled && has_64_keys_per_bucket &&
                        is_dense && digits_over(varying_bits) > passes_into(buckets);
}
)CL"};

}  // namespace upsweep::detail::kernels

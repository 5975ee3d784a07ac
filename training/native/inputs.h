/* A small network's inputs: the gist of what the seat to act knows, as numbers from 0 to 127. */
#include <string.h>

enum { POSITION_INPUTS = 208, MOVE_INPUTS = 32 };
const int position_inputs = POSITION_INPUTS, move_inputs = MOVE_INPUTS;

enum { YES = 127, FAIL_START = 14 };

/* Writes up to seven bytes too many, which the next input covers. */
static inline uint8_t *put_bits(uint8_t *to, uint64_t bits, const int width) {
  for (int at = 0; at < width; at += 8) {
    const uint64_t bytes = _pdep_u64(bits >> at, 0x0101010101010101) * YES;
    memcpy(to + at, &bytes, 8);
  }
  return to + width;
}

static inline int points_in(Word cards) {
  return 11 * count(cards & ACES) + 10 * count(cards & TENS) + 4 * count(cards & KINGS) +
         3 * count(cards & QUEENS) + 2 * count(cards & JACKS);
}

static inline int capped(int value, int most) { return value < 0 ? 0 : value > most ? most : value; }

/* How far a side is from its next mark: safety, the win, or a schneider. */
static inline int distance(int points, int to_win) {
  return (points <= SCHNEIDER ? SCHNEIDER + 1 : points < to_win ? to_win : 3 * SCHNEIDER + 1) - points;
}

/* What `describe_position` works out, and `describe_move` needs again. */
typedef struct {
  Word held, unseen, buried, called, trumpers;
  int ours, theirs, our_win, their_win;
} Known;

static inline Known describe_position(const Hand *hand, uint8_t *to) {
  const Word me = hand->turn, picker = hand->picker, held = hand->held[me];
  const Word buried = hand->buried * (picker == me), called = bit_of(hand->called);
  const Word unseen = ALL_CARDS & ~(held | hand->seen | buried | hand->under * (picker == me));
  const bool following = hand->place, leaster = picker == NOBODY;
  const bool partner_known = (!(unseen & called) | !!hand->partner_shown) & !leaster;
  const bool picking = (me == picker) | (partner_known & (me == hand->partner));
  const Word led = hand->led * following;
  memset(to, 0, POSITION_INPUTS);

  /* The fail suits go in a fixed order, as for the network that is being trained. */
  Word key[4], slot[4];
  for (int suit = 1; suit < 4; suit++) {
    const int start = FAIL_START + FAIL_SIZE * (suit - 1);
    key[suit] = (hand->called_suit == suit) << 20 | (led == suit) << 19 |
                (held >> start & 63) << 12 | (unseen >> start & 63);
  }
  slot[1] = (key[2] > key[1]) + (key[3] > key[1]);
  slot[2] = (key[1] >= key[2]) + (key[3] > key[2]);
  slot[3] = 3 - slot[1] - slot[2];
  uint64_t cards = (held & TRUMP) | (unseen & TRUMP) << CARDS;
  for (int suit = 1; suit < 4; suit++) {
    const int start = FAIL_START + FAIL_SIZE * (suit - 1);
    const uint64_t both = (held >> start & 63) | (unseen >> start & 63) << CARDS;
    cards |= both << (FAIL_START + FAIL_SIZE * slot[suit]);
  }
  to = put_bits(to, cards, 2 * CARDS);

  Known known = {held, unseen, buried, called, 0, 0, 0, TO_WIN - !picking, TO_WIN - picking};
  known.ours = hand->points[me] + points_in(buried);
  enum { SEAT_INPUTS = 20 };
  int friends_to_play = 0, foes_to_play = 0, friend_winning = 0, foe_winning = 0;
  bool picker_to_play = false, we_have_a_trick = hand->notes[me] & HAS_TRICK, they_have_one = false;
  for (int step = 1; step < hand->seats; step++) {
    const Word seat = me + step - hand->seats * (me + step >= hand->seats), notes = hand->notes[seat];
    const bool is_picking = (seat == picker) | (partner_known & (seat == hand->partner));
    const bool defending = !is_picking & (partner_known | !!(notes & NOT_PARTNER));
    const bool friend = !leaster & (picking ? is_picking : defending);
    const bool foe = leaster | (picking ? defending : is_picking);
    const bool to_play = hand->place + step < hand->seats, winning = following & (seat == hand->winner);
    const Word voids = (notes & 1) | (notes >> 1 & 1) << (slot[1] + 1) |
                       (notes >> 2 & 1) << (slot[2] + 1) | (notes >> 3 & 1) << (slot[3] + 1);
    const Word tells = _pext_u64(notes, LED_TRUMP | LED_CALLED | LED_FAIL | FED_PICKER | FED_OTHER |
                                            STARVED_PICKER | BEAT_PICKER | CRACKED | HAS_TRICK);
    const Word role = (seat == picker) | friend << 1 | foe << 2 | winning << 3 | to_play << 4;
    uint8_t *own = put_bits(to + SEAT_INPUTS * (step - 1), voids | tells << 4 | role << 13, 18);
    own[0] = hand->points[seat];
    own[1] = 12 * count(hand->played[seat] & TRUMP) + 6 * count(hand->played[seat] & QUEENS) / 2;
    known.ours += friend * hand->points[seat], known.theirs += foe * hand->points[seat];
    known.trumpers |= notes * (to_play & !friend & !(notes & 1));
    friends_to_play += friend & to_play, foes_to_play += foe & to_play;
    friend_winning |= friend & winning, foe_winning |= foe & winning;
    picker_to_play |= (seat == picker) & to_play;
    we_have_a_trick |= friend & !!(notes & HAS_TRICK), they_have_one |= foe & !!(notes & HAS_TRICK);
  }
  to += SEAT_INPUTS * (MOST_SEATS - 1);

  const Word best_card = hand->best ? CARDS - (hand->best + 1) / 2 : CARDS;
  const Word above_best = following ? unseen & SUIT_CARDS[SUIT[best_card]] & (bit_of(best_card) - 1) : 0;
  const Word led_cards = SUIT_CARDS[led] * following, tricks_left = hand->hand_size - hand->tricks_done;
  const Word options = _pext_u64(hand->options, CALLED_ACE | BUMP | DOUBLER | CRACKS | SCHWANZER);
  const Word facts =
      leaster | (me == picker) << 1 | picking << 2 | partner_known << 3 |
      (partner_known & (hand->partner == picker)) << 4 | !!(called & hand->seen) << 5 |
      !!hand->pending << 6 | (!!hand->pending & following & (led == hand->called_suit)) << 7 |
      friend_winning << 8 | foe_winning << 9 | picker_to_play << 10 | we_have_a_trick << 11 |
      they_have_one << 12 | !following << 13 | (hand->place == hand->seats - 1) << 14 |
      (following & (led == 0)) << 15 | (following & !(held & led_cards)) << 16 |
      (following & !above_best) << 17 | (following & (SUIT[best_card] == 0)) << 18 |
      (hand->seats == 3) << 19 | (hand->seats == 4) << 20 | !!hand->doubles << 21 |
      (hand->phase == PICKING) << 22 | (hand->phase == BURYING) << 23 |
      (hand->phase == CALLING) << 24 | (hand->phase == CRACKING) << 25 |
      (hand->phase == RECRACKING) << 26 | (hand->phase == PLAYING) << 27 |
      (1L << capped(tricks_left - 2, 4)) << 28 | options << 33;
  to = put_bits(to, facts, 38);
  const uint8_t numbers[] = {
      9 * count(held & TRUMP), 9 * count(unseen & TRUMP), 30 * count(held & QUEENS),
      12 * count(held & TRUMP & ((unseen & -unseen) - 1)), points_in(held), points_in(unseen),
      2 * points_in(buried), 30 * count(buried), 9 * count(unseen & led_cards),
      4 * points_in(unseen & led_cards) / 2, 2 * hand->pot, hand->best, 9 * count(above_best),
      hand->points[me], known.ours, known.theirs, 30 * friends_to_play, 30 * foes_to_play,
      30 * hand->place, 30 * me, 12 * tricks_left,
      4 * capped(distance(known.ours, known.our_win), 31),
      4 * capped(distance(known.theirs, known.their_win), 31),
      4 * capped(known.our_win - known.ours, 31), 4 * capped(known.their_win - known.theirs, 31),
      YES * !!(hand->notes[me] & HAS_TRICK),
  };
  _Static_assert(2 * CARDS + SEAT_INPUTS * (MOST_SEATS - 1) + 38 + sizeof numbers == POSITION_INPUTS, "");
  memcpy(to, numbers, sizeof numbers);
  return known;
}

static inline void describe_move(const Hand *hand, const Known *known, Word move, uint8_t *to) {
  const bool is_card = move < CARDS, following = hand->place;
  const Word card = is_card ? move : CARDS, bit = bit_of(card), suit = suit_of(hand, card);
  const Word held = known->held & SUIT_CARDS[suit] * is_card;
  const Word out = known->unseen & SUIT_CARDS[suit] * is_card;
  const int points = POINTS[card], higher_out = count(out & (bit - 1));
  const int ours = known->ours + hand->pot + points, theirs = known->theirs + hand->pot + points;
  const bool wins = following & (rank_of(hand, card, hand->led) > hand->best);
  const Word facts =
      wins | (following & (suit != hand->led)) << 1 | (is_card & (higher_out == 0)) << 2 |
      (higher_out == 1) << 3 | (is_card & !out) << 4 | (count(held) == 1) << 5 |
      (is_card & (held < 2 * bit)) << 6 | (out < bit) << 7 | (points >= 10) << 8 |
      (is_card & (suit == 0)) << 9 | !!(bit & hand->pending) << 10 |
      !!(bit & (known->called | hand->under)) << 11 | (known->trumpers >> suit & 1) << 12 |
      (ours >= known->our_win) << 13 | (theirs >= known->their_win) << 14 |
      (ours - known->ours >= distance(known->ours, known->our_win)) << 15 |
      (theirs - known->theirs >= distance(known->theirs, known->their_win)) << 16 |
      (move == PASS) << 17 | (move == ALONE) << 18 | (move >= BLACK_BLITZ) << 19 |
      !!(bit & QUEENS) << 20 | !!(bit & JACKS) << 21 | (is_card & !points) << 22 |
      !!(bit & ACES) << 23;
  to = put_bits(to, facts, 24);
  const uint8_t numbers[] = {
      11 * points, 9 * higher_out, 9 * count(out), 2 * points_in(out), 9 * count(held),
      9 * count(held & (bit - 1)), 30 * count(known->buried & SUIT_CARDS[suit] * is_card),
      9 * capped(FAIL_START - card, FAIL_START),
  };
  _Static_assert(24 + sizeof numbers == MOVE_INPUTS, "");
  memcpy(to, numbers, sizeof numbers);
}

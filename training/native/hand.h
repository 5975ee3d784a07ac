/* One row of a `Batch`, and its card play. This is `bots/network/card_play.py` again, in C, and the
   tests hold it to that. Names in capitals that are not defined here come from the Python source,
   by way of __init__.py. */
#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

typedef int64_t Word;

#define BY_HAND(each)                                                                              \
  each(options) each(phase) each(turn) each(picker) each(buried) each(doubles) each(partner_shown) \
  each(called) each(called_suit) each(partner) each(under) each(bound) each(outranked)             \
  each(pending) each(place) each(led) each(table) each(best) each(winner) each(pot)                \
  each(tricks_done) each(first_winner) each(under_winner) each(seen)
#define BY_SEAT(each) each(held) each(points) each(played) each(notes)

#define NAME(name) #name " "
const char *const column_names = BY_HAND(NAME) BY_SEAT(NAME);

#define COLUMN(name) Word *name;
typedef struct {
  Word seats, hand_size;
  BY_HAND(COLUMN) BY_SEAT(COLUMN)
} Batch;

#define WORD(name) Word name;
#define WORDS(name) Word name[MOST_SEATS];
typedef struct {
  Word seats, hand_size;
  BY_HAND(WORD) BY_SEAT(WORDS)
} Hand;

static const uint8_t SUIT[] = SUIT_LIST, POINTS[] = POINTS_LIST;
static const Word SUIT_CARDS[] = SUIT_CARDS_LIST;

static inline Word bit_of(Word card) { return (1L << card) & ALL_CARDS; }
static inline int count(Word cards) { return __builtin_popcountll(cards); }
static inline int first_of(Word cards) { return __builtin_ctzll(cards); }

static void read_row(Hand *hand, const Batch *batch, Word row) {
  hand->seats = batch->seats, hand->hand_size = batch->hand_size;
#define READ(name) hand->name = batch->name[row];
#define READ_SEAT(name) hand->name[seat] = batch->name[row * batch->seats + seat];
  BY_HAND(READ)
  for (int seat = 0; seat < batch->seats; seat++) { BY_SEAT(READ_SEAT) }
}

static void write_row(const Hand *hand, const Batch *batch, Word row) {
#define WRITE(name) batch->name[row] = hand->name;
#define WRITE_SEAT(name) batch->name[row * batch->seats + seat] = hand->name[seat];
  BY_HAND(WRITE)
  for (int seat = 0; seat < batch->seats; seat++) { BY_SEAT(WRITE_SEAT) }
}

static inline Word suit_of(const Hand *hand, Word card) {
  return bit_of(card) & hand->under ? hand->called_suit : SUIT[card];
}

static inline Word rank_of(const Hand *hand, Word card, Word led) {
  const Word bit = bit_of(card), suit = SUIT[card];
  const Word rank = 2 * (CARDS - card) - 3 * !!(bit & hand->outranked);
  return rank * (((suit == 0) | (suit == led)) & !(bit & hand->under));
}

static inline Word legal_cards(const Hand *hand) {
  const Word held = hand->held[hand->turn], under = hand->under;
  const Word of_led = (SUIT_CARDS[hand->led] & ~under) | under * (hand->led == hand->called_suit);
  const Word following = hand->place ? held & of_led : 0;
  const Word of_called = held & hand->pending, bound = of_called & hand->bound;
  const bool is_hold_card = (hand->turn == hand->picker) & (count(of_called) <= 1);
  const Word must_keep = bound ? bound : of_called * is_hold_card;
  const Word must_yield = bound ? of_called ^ bound : 0;
  const Word legal =
      (following ? following : held) & ~(!hand->place || following ? must_yield : must_keep);
  return legal ? legal : held;
}

static inline Word notes_on(const Hand *hand, Word suit, Word led, bool wins, Word points) {
  const bool on_the_call = (led == hand->called_suit) & !!hand->pending;
  const bool picker_winning = hand->winner == hand->picker;
  const Word lead = suit == 0 ? LED_TRUMP : on_the_call ? LED_CALLED : LED_FAIL;
  const Word under_picker = points >= 10 ? FED_PICKER : STARVED_PICKER * (points == 0);
  const Word loser = picker_winning ? under_picker : FED_OTHER * (points >= 10);
  const Word follow = wins ? BEAT_PICKER * picker_winning : loser;
  const Word void_in = (Word)(suit != led) << led;
  const bool not_partner = on_the_call | ((void_in == 1) & (hand->called_suit == 0));
  return (hand->place ? follow : lead) | void_in | NOT_PARTNER * not_partner;
}

static inline void gather_trick(Hand *hand) {
  const Word winner = hand->winner;
  hand->points[winner] += hand->pot;
  hand->notes[winner] |= HAS_TRICK;
  hand->first_winner += winner * (hand->tricks_done == 0);
  hand->under_winner += winner * !!(hand->table & hand->under);
  hand->pending *= hand->led != hand->called_suit;
  hand->turn = winner;
  hand->place = hand->table = hand->pot = hand->best = 0;
  if (++hand->tricks_done == hand->hand_size) hand->phase = OVER;
}

static inline void play(Hand *hand, Word card) {
  const Word seat = hand->turn, bit = bit_of(card), shown = bit & ~hand->under;
  const Word points = POINTS[card] * !!shown, suit = suit_of(hand, card);
  const Word led = hand->place ? hand->led : suit, rank = rank_of(hand, card, led);
  const bool wins = !hand->place | (rank > hand->best);
  hand->notes[seat] |= notes_on(hand, suit, led, wins, points);
  hand->held[seat] ^= bit;
  hand->played[seat] |= shown;
  hand->seen |= shown;
  hand->table |= bit;
  hand->pot += points;
  hand->led = led;
  hand->best = wins ? rank : hand->best;
  hand->winner = wins ? seat : hand->winner;
  hand->turn = seat + 1 == hand->seats ? 0 : seat + 1;
  if (++hand->place == hand->seats) gather_trick(hand);
}

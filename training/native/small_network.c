/* Small networks at play: they score moves, and finish hands quickly. See __init__.py. */
#include "hand.h"

#include "inputs.h"
#include "layer.h"

enum { HANDS_AT_ONCE = 60, WIDEST = 256, MOST_OFFERED = 12 };
enum { ROWS = HANDS_AT_ONCE + TILE_ROWS, MOVE_ROWS = HANDS_AT_ONCE * MOST_OFFERED + TILE_ROWS };
const int widest = WIDEST;

typedef struct {
  Layer position, trunk, summary, move, head, logit;
} SmallNetwork;

/* Decisions that are put to one small network together. */
typedef struct {
  int decisions, moves, asker[ROWS], owner[MOVE_ROWS], code[MOVE_ROWS];
  uint8_t position[ROWS * POSITION_INPUTS], move[MOVE_ROWS * MOVE_INPUTS];
  float logits[MOVE_ROWS * TILE_COLUMNS];
} Questions;

static inline void ask(Questions *questions, const Hand *hand, Word offered, int asker) {
  const int decision = questions->decisions++;
  const Known known = describe_position(hand, questions->position + decision * POSITION_INPUTS);
  int at = questions->moves;
  for (; offered; offered &= offered - 1, at++) {
    describe_move(hand, &known, first_of(offered), questions->move + at * MOVE_INPUTS);
    questions->owner[at] = decision, questions->code[at] = first_of(offered);
  }
  questions->asker[decision] = asker, questions->moves = at;
}

static void answer(Questions *questions, const SmallNetwork *network) {
  static uint8_t one[MOVE_ROWS * WIDEST], other[MOVE_ROWS * WIDEST];
  static float shared[ROWS * WIDEST];
  const int decisions = questions->decisions, moves = questions->moves;
  apply(&network->position, questions->position, decisions, NULL, NULL, NULL, one);
  apply(&network->trunk, one, decisions, NULL, NULL, NULL, other);
  apply(&network->summary, other, decisions, NULL, NULL, shared, NULL);
  apply(&network->move, questions->move, moves, shared, questions->owner, NULL, one);
  apply(&network->head, one, moves, NULL, NULL, NULL, other);
  apply(&network->logit, other, moves, NULL, NULL, questions->logits, NULL);
}

static Questions questions;

/* The inputs for some rows and for each move on offer in them, to train a small network on. */
void describe(const Batch *batch, const Word *rows, const Word *offered, Word size,
              uint8_t *position, uint8_t *move) {
  for (Word at = 0; at < size; at++, position += POSITION_INPUTS) {
    Hand hand;
    read_row(&hand, batch, rows[at]);
    const Known known = describe_position(&hand, position);
    for (Word left = offered[at]; left; left &= left - 1, move += MOVE_INPUTS)
      describe_move(&hand, &known, first_of(left), move);
  }
}

/* Fills in the moves on offer, in a table with a line for each of `rows`. */
void score(const Batch *batch, const Word *rows, const Word *offered, Word size,
           const SmallNetwork *network, float *table) {
  for (Word next = 0; next < size;) {
    questions.decisions = questions.moves = 0;
    for (; next < size && questions.decisions < HANDS_AT_ONCE; next++) {
      Hand hand;
      read_row(&hand, batch, rows[next]);
      ask(&questions, &hand, offered[next], next);
    }
    answer(&questions, network);
    for (int at = 0; at < questions.moves; at++)
      table[questions.asker[questions.owner[at]] * MOVES + questions.code[at]] =
          questions.logits[at * TILE_COLUMNS];
  }
}

/* Makes any forced plays, and gives the cards to choose from: none when the hand is over. */
static inline Word next_choice(Hand *hand) {
  while (hand->phase != OVER) {
    const Word legal = legal_cards(hand);
    if (legal & (legal - 1)) return legal;
    play(hand, first_of(legal));
  }
  return 0;
}

/* Finishes every hand, which must be past the bidding. By deal and seat, `sitting` says which of
   `networks` plays, and `noise` is added to its logits. */
void play_out(const Batch *batch, const Word *deals, Word size, const SmallNetwork *networks,
              Word network_count, const Word *sitting, const float *noise) {
  static Hand hands[HANDS_AT_ONCE];
  Word rows[HANDS_AT_ONCE], offered[HANDS_AT_ONCE], places[HANDS_AT_ONCE], next = 0;
  for (int live = 0; live || next < size;) {
    for (; live < HANDS_AT_ONCE && next < size; live++)
      read_row(hands + live, batch, rows[live] = next++);
    for (int at = 0; at < live;) {
      if ((offered[at] = next_choice(hands + at))) {
        places[at] = deals[rows[at]] * batch->seats + hands[at].turn;
        at++;
        continue;
      }
      write_row(hands + at, batch, rows[at]);
      if (next < size) read_row(hands + at, batch, rows[at] = next++);
      else live--, hands[at] = hands[live], rows[at] = rows[live];
    }
    for (int network = 0; network < network_count; network++) {
      questions.decisions = questions.moves = 0;
      for (int at = 0; at < live; at++)
        if (sitting[places[at]] == network) ask(&questions, hands + at, offered[at], at);
      answer(&questions, networks + network);
      for (int decision = 0, move = 0; decision < questions.decisions; decision++) {
        const int at = questions.asker[decision];
        float most = -1e30f;
        int choice = 0;
        for (const int end = move + count(offered[at]); move < end; move++) {
          const int card = questions.code[move];
          const float liking = questions.logits[move * TILE_COLUMNS] + noise[places[at] * MOVES + card];
          choice = liking > most ? card : choice;
          most = liking > most ? liking : most;
        }
        play(hands + at, choice);
      }
    }
  }
}

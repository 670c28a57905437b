#include "kernel/league/league.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "numeric/equilibrium.h"

/* Of each match it keeps the results that were used last: two, or more while there is room. */
enum { FEWEST_KEPT = 2, MOST_KEPT = 64, MOST_ROUNDS = 512, MOST_BYTES = 64 << 20 };

typedef struct Result {
  struct Result *older;
  double *payoffs; /* by trial; NULL if it has not been played */
  Setting *reads;  /* the knobs that it looked at, with their values */
  size_t read_count;
  bool is_valid; /* whether the same reads are sure to give the same payoffs */
  LongOdds long_odds;
  double unexplored;
} Result;

/* Every match, over one run of trials. */
struct LeagueRound {
  LeagueRound *next;
  uint64_t seed, first_trial;
  size_t trial_count;
  bool exact, counts_draws;
  Result *results[]; /* [first][second]: the one that was used last */
};

typedef struct {
  League *league;
  Batch *batch;
  LeaguePlay *play;
  void *context;
  LeagueRound *round;
  bool *used;
  const double **payoffs; /* [first][second], of the entered case */
  double *leads, *mix;
} Work;

static size_t match_count(const League *league) {
  return league->option_count * league->option_count;
}

static void free_results(Result *result) {
  while (result) {
    Result *older = result->older;
    memory_free(result->payoffs);
    memory_free(result->reads);
    memory_free(result);
    result = older;
  }
}

void league_forget(League *league) {
  while (league->rounds) {
    LeagueRound *round = league->rounds;
    league->rounds = round->next;
    for (size_t i = 0; i < match_count(league); i++) free_results(round->results[i]);
    memory_free(round);
  }
  league->round_count = league->bytes = 0;
}

/* The round of the entered case's trials, or NULL if memory runs out. */
static LeagueRound *find_round(League *league, const Batch *batch) {
  uint64_t first_trial = batch_trial_number(batch, 0);
  LeagueRound *round = league->rounds;
  for (; round; round = round->next)
    if (round->first_trial == first_trial && round->trial_count == batch->trial_count &&
        round->seed == (batch->seeds ? UINT64_MAX : batch->seed) && round->exact == batch->exact &&
        round->counts_draws == batch->counts_draws)
      return round;
  if (league->round_count == MOST_ROUNDS || league->bytes > MOST_BYTES) league_forget(league);
  size_t size = sizeof *round + match_count(league) * sizeof(Result *);
  round = memory_zeroed(1, size);
  if (!round) return NULL;
  *round = (LeagueRound){league->rounds, batch->seeds ? UINT64_MAX : batch->seed,
                         first_trial,    batch->trial_count,
                         batch->exact,   batch->counts_draws};
  league->rounds = round;
  league->round_count++;
  league->bytes += size;
  return round;
}

static bool still_holds(const Result *result, const double *knobs) {
  for (size_t i = 0; i < result->read_count; i++) {
    double then = result->reads[i].value, now = knobs[result->reads[i].knob];
    if (then != now && !(isnan(then) && isnan(now))) return false;
  }
  return result->is_valid;
}

static bool keep_reads(Work *work, Result *result) {
  const Batch *batch = work->batch;
  size_t count = 0;
  for (size_t knob = 0; knob < batch->knob_count; knob++) count += work->used[knob];
  Setting *reads = memory_resize(result->reads, (count + 1) * sizeof *reads);
  if (!reads) return false;
  work->league->bytes += (count - result->read_count) * sizeof *reads;
  result->reads = reads;
  result->read_count = 0;
  for (uint32_t knob = 0; result->read_count < count; knob++)
    if (work->used[knob]) reads[result->read_count++] = (Setting){knob, batch->knobs[knob]};
  /* A kernel that does not even report the seats is not telling what it reads. */
  result->is_valid = work->used[work->league->seats[0]] || work->used[work->league->seats[1]];
  return true;
}

static BatchStatus play_match(Work *work, Result *result, size_t first, size_t second) {
  Batch *batch = work->batch, match = *batch;
  result->is_valid = false;
  if (!result->payoffs) {
    result->payoffs = memory_take(batch->trial_count * sizeof *result->payoffs);
    work->league->bytes += batch->trial_count * sizeof *result->payoffs;
  }
  if (!result->payoffs) return batch_out_of_memory(batch);
  result->long_odds.odds = 0;
  match.point = batch->knobs;
  match.case_count = match.metric_count = 1;
  match.width = match.entered_case = match.cases_per_round = match.resumed_row = 0;
  match.first_trial = work->round->first_trial;
  match.rows = result->payoffs;
  match.used = memset(work->used, 0, batch->knob_count * sizeof *work->used);
  match.long_odds = &result->long_odds;
  match.unexplored = 0;
  match.outcomes = NULL;
  BatchStatus status = work->play(work->context, &match, first, second);
  batch->entered_trial = match.entered_trial;
  if (status != BATCH_DONE) return batch_stop(batch, status, "%s", match.message);
  result->unexplored = match.unexplored;
  return keep_reads(work, result) ? BATCH_DONE : batch_out_of_memory(batch);
}

/* Tells the batch what the match would have told it, had it been played now. */
static void pass_on(Batch *batch, const Result *result) {
  for (size_t i = 0; batch->used && i < result->read_count; i++)
    batch_use(batch, result->reads[i].knob, 1);
  batch->unexplored = fmax(batch->unexplored, result->unexplored);
  if (result->long_odds.odds == 0) return;
  batch->entered_trial = (size_t)(result->long_odds.trial - batch_trial_number(batch, 0));
  batch_note_odds(batch, result->long_odds.odds);
}

/* Moves to the front of a match's list the result that holds, or else one to overwrite. */
static Result *bring_forward(League *league, Result **first, const double *knobs) {
  size_t most = league->bytes < MOST_BYTES / 2 ? MOST_KEPT : FEWEST_KEPT, count = 1;
  Result **link = first;
  while (*link && !still_holds(*link, knobs) && ((*link)->older || count < most)) {
    link = &(*link)->older;
    count++;
  }
  Result *result = *link ? *link : memory_zeroed(1, sizeof *result);
  if (!result) return NULL;
  league->bytes += *link ? 0 : sizeof *result;
  *link = result->older;
  result->older = *first;
  return *first = result;
}

static BatchStatus settle_match(Work *work, size_t first, size_t second) {
  Batch *batch = work->batch;
  size_t match = first * work->league->option_count + second;
  Result *result = bring_forward(work->league, &work->round->results[match], batch->knobs);
  if (!result) return batch_out_of_memory(batch);
  /* The engine plays one trial twice to see whether it comes out the same. */
  bool is_check = batch->trial_count == 1 && (!batch->exact || batch->width == 0);
  if (is_check || !still_holds(result, batch->knobs)) {
    BatchStatus status = play_match(work, result, first, second);
    if (status != BATCH_DONE) return status;
  }
  pass_on(batch, result);
  work->payoffs[match] = result->payoffs;
  return BATCH_DONE;
}

/* The seats are no knobs of the league, so nothing else minds what they are left at. */
static BatchStatus settle_matches(Work *work) {
  const League *league = work->league;
  BatchStatus status = BATCH_DONE;
  for (size_t first = 0; first < league->option_count; first++) {
    for (size_t second = 0; status == BATCH_DONE && second < league->option_count; second++) {
      work->batch->knobs[league->seats[0]] = league->values[0][first];
      work->batch->knobs[league->seats[1]] = league->values[1][second];
      if (first != second) status = settle_match(work, first, second);
    }
  }
  return status;
}

static double lead_of(const Work *work, size_t own, size_t other, size_t t) {
  size_t count = work->league->option_count;
  if (own == other) return 0;
  const double *home = work->payoffs[own * count + other];
  const double *away = work->payoffs[other * count + own];
  assert(home && away);
  return (home[t] - away[t]) / 2;
}

static double metric_of(const Work *work, size_t slot, size_t t) {
  size_t count = work->league->option_count;
  assert(count >= 2);
  double lead = 0;
  if (slot < count) {
    for (size_t other = 0; other < count; other++) lead += lead_of(work, slot, other, t);
    return work->league->even + lead / (double)(count - 1);
  }
  if (slot < 2 * count) return work->batch->exact ? work->mix[slot - count] : NAN;
  size_t own = (slot - 2 * count) / (count - 1), other = (slot - 2 * count) % (count - 1);
  if (own >= count) return NAN; /* the slot of a name that is not known */
  return work->league->even + lead_of(work, own, other + (other >= own), t);
}

static BatchStatus run_case(Work *work, size_t c) {
  Batch *batch = work->batch;
  size_t count = work->league->option_count;
  batch_enter_case(batch, c);
  work->round = find_round(work->league, batch);
  if (!work->round) return batch_out_of_memory(batch);
  BatchStatus status = settle_matches(work);
  if (status != BATCH_DONE) return status;
  if (batch->exact && batch_wants(batch, count, count)) {
    for (size_t own = 0; own < count; own++)
      for (size_t other = 0; other < count; other++)
        work->leads[own * count + other] = work->league->sign * lead_of(work, own, other, 0);
    if (!equilibrium_mix(work->leads, count, work->mix)) return batch_out_of_memory(batch);
  }
  for (size_t t = 0; t < batch->trial_count; t++)
    for (size_t i = 0; i < batch->metric_count; i++)
      batch_row(batch, c, t)[i] = metric_of(work, batch->metrics[i], t);
  return batch_is_interrupted(batch) ? BATCH_INTERRUPTED : BATCH_DONE;
}

static BatchStatus run_cases(Work *work) {
  work->mix = work->leads + match_count(work->league);
  BatchStatus status = BATCH_DONE;
  for (size_t c = 0; status == BATCH_DONE && c < work->batch->case_count; c++)
    status = run_case(work, c);
  return status;
}

BatchStatus league_run(League *league, Batch *batch, LeaguePlay *play, void *context) {
  if (batch->outcomes && batch->counts_draws)
    return batch_stop(batch, BATCH_NEEDS_SAMPLING, "a league can count only means");
  size_t count = league->option_count;
  Work work = {.league = league, .batch = batch, .play = play, .context = context};
  work.used = memory_take(batch->knob_count * sizeof *work.used);
  work.payoffs = memory_zeroed(count * count, sizeof *work.payoffs);
  work.leads = memory_take((count + 1) * count * sizeof *work.leads);
  bool has_memory = work.used && work.payoffs && work.leads;
  BatchStatus status = has_memory ? run_cases(&work) : batch_out_of_memory(batch);
  memory_free(work.used);
  memory_free((void *)work.payoffs);
  memory_free(work.leads);
  return status;
}

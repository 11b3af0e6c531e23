<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes\work;

use APP\plugins\generic\retold\classes\Journal;
use PKP\jobs\BaseJob;

/**
 * Runs a journal's errands. One that fails stays in its row, and the task queues this again, so nothing rests on a
 * job's tries.
 */
class SendJob extends BaseJob
{
    /** Longer piles up fewer jobs in a queue that has stalled; shorter replaces a lost job sooner. */
    private const LOST_AFTER_SECONDS = 600;

    public int $timeout = Exchange::LEASE_SECONDS;

    public function __construct(public int $contextId)
    {
        parent::__construct();
    }

    /** Unless there is nothing to do, or one is queued already. */
    public static function queueFor(Journal $journal): void
    {
        $unqueued = $journal->query()->where('queued_at', '<', time() - self::LOST_AFTER_SECONDS);
        if ((new Exchange($journal))->hasWork() && $unqueued->update(['queued_at' => time()])) {
            dispatch(new self($journal->id));
        }
    }

    public function handle(): void
    {
        $journal = Journal::find($this->contextId);
        $journal?->update(['queued_at' => 0]);
        $exchange = $journal ? new Exchange($journal) : null;
        // On the sync connection a job runs in the middle of a request, which must not be ended.
        $midRequest = $this->connection === 'sync' && PHP_SAPI !== 'cli';
        if ($exchange?->hasWork() && !$midRequest && Visitor::letGo() && $exchange->send()) {
            self::queueFor(Journal::find($this->contextId));
        }
    }
}

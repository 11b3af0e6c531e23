<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes\work;

use APP\plugins\generic\retold\classes\BackIssues;
use APP\plugins\generic\retold\classes\Documents;
use APP\plugins\generic\retold\classes\Errand;
use APP\plugins\generic\retold\classes\Journal;
use Illuminate\Database\Query\Builder;
use PKP\config\Config;
use Retold\Client\ServiceError;

/** A journal's turn with the service. One process has it at a time, so an old answer never overwrites a newer one. */
final class Exchange
{
    /** Longer than the slowest turn. It is also how long a journal stands still after a process is killed. */
    public const LEASE_SECONDS = 400;
    /** No errand starts after this. Longer sends a backlog in fewer jobs; shorter lets the site's other jobs in sooner. */
    private const TURN_SECONDS = 15;

    public function __construct(private readonly Journal $journal) {}

    public function hasWork(): bool
    {
        $unfinished = fn (): bool => $this->journal->row->sources_after !== null ||
            !(new Connection($this->journal))->isInStep();
        return $this->journal->isDeleted() ||
            ($this->journal->isConfigured() && $this->due()->exists()) ||
            ($this->journal->isActive() && $unfinished());
    }

    /** True if it stopped only because its time was up. */
    public function send(): bool
    {
        return $this->turn(function (Journal $journal): bool {
            if ($journal->isDeleted()) {
                self::eraseJournal($journal);
                return false;
            }
            (new Connection($journal))->bringInStep();
            for ($end = time() + self::TURN_SECONDS; time() < $end; ) {
                // Erasures go first, and a manuscript never waits behind the back issues.
                $row = $this->due()
                    ->orderByRaw('CASE WHEN errand = ? THEN 0 WHEN errand = ? THEN 3 WHEN role = ? THEN 1 ELSE 2 END', [
                        Errand::Erase->value,
                        Errand::Confirm->value,
                        Documents::MANUSCRIPT,
                    ])
                    ->orderBy('due_at')
                    ->orderBy('file_id')
                    ->first();
                if ($row) {
                    (new Delivery($journal, $row))->attempt();
                } elseif (!$journal->isActive() || !(new BackIssues($journal))->advance()) {
                    return false;
                }
            }
            return true;
        });
    }

    public function poll(): void
    {
        $this->turn(static function (Journal $journal): bool {
            $connection = new Connection($journal);
            if ($connection->isKnown()) {
                foreach ($journal->client()->feed((int) $journal->row->feed_after) as $next => $documents) {
                    foreach ($documents as $id => $document) {
                        $journal->documents()->follow((string) $id, $document);
                    }
                    $journal->update(['feed_after' => $next]);
                }
            }
            if ($connection->isInStep()) {
                $journal->noteError(null);
            }
            return false;
        });
    }

    private function due(): Builder
    {
        $due = $this->journal->documents()->due();
        return $this->journal->isActive() ? $due : $due->where('errand', Errand::Erase->value);
    }

    /** @param \Closure(Journal): bool $work */
    private function turn(\Closure $work): bool
    {
        $free = $this->journal->query()->where('leased_until', '<', time());
        $mayBeCopy = Config::getVar('general', 'sandbox') || $this->journal->hasMoved();
        if ($mayBeCopy || !$free->update(['leased_until' => time() + self::LEASE_SECONDS])) {
            return false;
        }
        // As the last holder of the lease left it.
        $journal = Journal::find($this->journal->id);
        try {
            return $work($journal);
        } catch (ServiceError $error) {
            $journal->noteError($error);
            return false;
        } finally {
            $journal->update(['leased_until' => 0]);
        }
    }

    private static function eraseJournal(Journal $journal): void
    {
        if ($journal->row->connection_digest !== null) {
            $journal->client()->eraseCollection($journal->collection());
        }
        $journal->documents()->all()->delete();
        $journal->query()->delete();
    }
}

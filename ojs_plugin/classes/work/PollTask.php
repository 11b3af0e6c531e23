<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes\work;

use APP\plugins\generic\retold\classes\Journal;
use APP\plugins\generic\retold\classes\Tables;
use APP\plugins\generic\retold\classes\Words;
use Illuminate\Support\Facades\DB;
use PKP\scheduledTask\ScheduledTask;

/** Fetches each journal's results, and queues whatever is due to be sent. */
final class PollTask extends ScheduledTask
{
    public function getName(): string
    {
        return Words::get('task');
    }

    /** The parent would leave a log file behind every minute. The settings page shows what went wrong. */
    public function execute(): bool
    {
        return $this->executeActions();
    }

    protected function executeActions(): bool
    {
        foreach (Tables::exist() ? DB::table(Tables::JOURNALS)->pluck('context_id') : [] as $contextId) {
            try {
                $this->serve(Journal::find((int) $contextId));
            } catch (\Throwable $error) {
                error_log("Retold could not poll for journal $contextId: $error");
            }
        }
        return true;
    }

    private function serve(Journal $journal): void
    {
        $journal->documents()->retireDeleted();
        if ($journal->isActive() && Visitor::letGo()) {
            (new Exchange($journal))->poll();
        }
        SendJob::queueFor($journal);
    }
}

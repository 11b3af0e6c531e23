<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes;

use APP\facades\Repo;
use APP\submission\Submission;
use Illuminate\Database\Query\Builder;
use Illuminate\Support\Facades\DB;

/** Adds the articles that a journal has already published as sources. */
final class BackIssues
{
    /** More makes fewer rounds; fewer lets a new manuscript go ahead sooner. */
    private const BATCH = 20;
    private const FAILURES_SHOWN = 20;

    public function __construct(private readonly Journal $journal) {}

    /** Starting again adds what is missing, and retries what failed. */
    public function start(): void
    {
        $this->sources()
            ->where('state', 'failed')
            ->update([...Errand::Check->columns(), ...Documents::WAITING]);
        $this->journal->update(['sources_after' => 0]);
    }

    /** False if there was nothing left to look at. */
    public function advance(): bool
    {
        $after = $this->journal->query()->value('sources_after');
        if ($after === null) {
            return false;
        }
        $ids = $this->published()
            ->where('submission_id', '>', $after)
            ->orderBy('submission_id')
            ->limit(self::BATCH)
            ->pluck('submission_id');
        foreach ($ids as $id) {
            try {
                (new Screening($this->journal, Repo::submission()->get((int) $id)))->update();
            } catch (\Throwable $error) {
                // Old journals hold broken records. One must not stop the rest, and it counts as not added.
                error_log("Retold could not add submission $id: $error");
            }
        }
        $this->journal
            ->query()
            ->where('sources_after', $after)
            ->update(['sources_after' => $ids->last()]);
        return true;
    }

    /** @return array<string, mixed> Counts are of articles, though one may have a galley in each language. */
    public function progress(): array
    {
        $articles = static fn (Builder $rows): int => $rows->distinct()->count('submission_id');
        $failed = $this->sources()
            ->where('state', 'failed')
            ->orderBy('submission_id')
            ->limit(self::FAILURES_SHOWN)
            ->get();
        return [
            'published' => $this->published()->count(),
            'added' => $articles($this->sources()->where('state', 'done')),
            'running' =>
                $this->journal->row->sources_after !== null ||
                $this->sources()
                    ->whereNotIn('state', ['done', 'failed'])
                    ->exists(),
            'failures' => $failed
                ->map(
                    static fn (\stdClass $row): string => Words::get('sources.failure', [
                        'id' => $row->submission_id,
                        'cause' => Words::cause($row->error_code, $row->error_message),
                    ]),
                )
                ->all(),
        ];
    }

    private function published(): Builder
    {
        return DB::table('submissions')->where([
            'context_id' => $this->journal->id,
            'status' => Submission::STATUS_PUBLISHED,
        ]);
    }

    private function sources(): Builder
    {
        return $this->journal->documents()->kept()->where('role', Documents::SOURCE);
    }
}

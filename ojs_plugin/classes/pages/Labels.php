<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes\pages;

use APP\facades\Repo;
use APP\plugins\generic\retold\classes\Access;
use APP\plugins\generic\retold\classes\Documents;
use APP\plugins\generic\retold\classes\Journal;
use APP\plugins\generic\retold\classes\People;
use APP\plugins\generic\retold\classes\Words;
use APP\submission\Submission;

/** What one editor's copy of a report calls its documents and dismissers, and which of them it links to. */
final class Labels
{
    /** @var array<string, string> */
    public array $labels = [];
    /** @var array<string, string> */
    public array $links = [];

    /** @param array{sources: list<string>, dismissers: list<string>} $mentioned */
    public function __construct(Journal $journal, Access $access, string $own, array $mentioned)
    {
        foreach ($mentioned['sources'] as $id) {
            $this->labels[$id] = Words::get(str_starts_with($id, 'shared~') ? 'label.shared' : 'label.hidden');
        }
        $rows = $journal
            ->documents()
            ->kept()
            ->whereIn('id', [$own, ...$mentioned['sources']])
            ->get();
        foreach ($rows->groupBy('submission_id') as $submissionId => $ofOne) {
            $submission = Repo::submission()->get((int) $submissionId);
            $open = $access->allows($submission);
            foreach ($submission ? $ofOne : [] as $row) {
                $this->name($row, $submission, $open);
            }
        }
        foreach ($mentioned['dismissers'] as $id) {
            $this->labels[$id] =
                Repo::user()->get(People::userId($id), true)?->getFullName() ?? Words::get('label.formerEditor');
        }
    }

    private function name(\stdClass $row, Submission $submission, bool $open): void
    {
        $publication = $submission->getCurrentPublication();
        $title = html_entity_decode(
            strip_tags((string) $publication->getLocalizedFullTitle(null, 'html')),
            ENT_QUOTES | ENT_HTML5,
        );
        $params = ['id' => $submission->getId(), 'title' => $title];
        // Anyone may know what was published, but not what else was submitted.
        if ($row->role === Documents::SOURCE && $publication->getData('status') === Submission::STATUS_PUBLISHED) {
            $year = substr((string) $publication->getData('datePublished'), 0, 4);
            $this->labels[$row->id] = Words::get('label.published', [...$params, 'year' => $year]);
        } elseif ($open) {
            $file = Repo::submissionFile()
                ->getCollector()
                ->filterByFileIds([(int) $row->file_id])
                ->getMany()
                ->last();
            $name = $file?->getLocalizedData('name') ?? Words::get('label.replaced');
            $this->labels[$row->id] = Words::get('label.manuscript', [...$params, 'file' => $name]);
        }
        if ($open) {
            $this->links[$row->id] = Endpoint::address('dashboard', 'editorial', [
                'workflowSubmissionId' => $submission->getId(),
            ]);
        }
    }
}

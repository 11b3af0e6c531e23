<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes\pages;

use APP\core\Request;
use APP\facades\Repo;
use APP\plugins\generic\retold\classes\Access;
use APP\plugins\generic\retold\classes\Documents;
use APP\plugins\generic\retold\classes\Journal;
use APP\plugins\generic\retold\classes\People;
use APP\plugins\generic\retold\classes\Screening;
use APP\plugins\generic\retold\classes\Words;
use APP\plugins\generic\retold\classes\work\Exchange;
use APP\plugins\generic\retold\classes\work\SendJob;
use APP\plugins\generic\retold\classes\work\Visitor;
use APP\submission\Submission;
use PKP\facades\Locale;
use PKP\submissionFile\SubmissionFile;
use Retold\Client\Dismissals;
use Retold\Client\Page;
use Retold\Client\ServiceError;
use Retold\Client\View;

/** What the workflow page asks for: scores, reports, dismissals and new checks. */
final class EditorEndpoint extends Endpoint
{
    public const PAGE = 'retold';
    public const OPERATIONS = ['files', 'check', 'report', 'dismiss', 'work'];
    protected const ROLES = Access::EDITORS;

    /** Never calls the service. */
    public function files(array $args, Request $request): string
    {
        $journal = $this->journal($request);
        $submission = $this->submission($request, $journal);
        return $submission ? $this->listing($journal, $submission) : $this->refusal();
    }

    public function check(array $args, Request $request): string
    {
        $journal = $this->journal($request);
        $submission = $this->submission($request, $journal);
        $screening = $submission ? new Screening($journal, $submission) : null;
        $file = $screening?->checkable()->get((int) $request->getUserVar('fileId'));
        if (!$file || !$this->isGenuinePost($request)) {
            return $this->refusal();
        }
        $screening->check($file);
        SendJob::queueFor($journal);
        return $this->listing($journal, $submission);
    }

    public function report(array $args, Request $request): string
    {
        $journal = $this->journal($request);
        $row = $this->manuscript($request, $journal);
        $format = $request->getUserVar('format') ?? 'html';
        if (!$row || !in_array($format, array_keys(Page::TYPES), true)) {
            return $this->refusal();
        }
        try {
            $labels = new Labels(
                $journal,
                new Access($journal, $request->getUser()),
                $row->id,
                $journal->client()->mentioned($row->id),
            );
            $page = $journal
                ->client()
                ->renderReport(
                    $row->id,
                    new View(
                        format: $format,
                        language: Locale::getLocale(),
                        title: (string) $request->getContext()->getLocalizedName(),
                        labels: $labels->labels,
                        links: $labels->links,
                        dismissUrl: self::address(self::PAGE, 'dismiss', self::naming($row)),
                        dismissToken: $request->getSession()->token(),
                    ),
                );
        } catch (ServiceError $error) {
            $said = Words::get('report.unavailable', ['cause' => Words::cause($error->reason, $error->getMessage())]);
            return $this->answer($said, ['Content-Type' => 'text/plain; charset=utf-8'], $error->temporary ? 503 : 404);
        }
        return $this->answer($page->body, $page->headers("retold-$row->submission_id-$row->file_id"));
    }

    public function dismiss(array $args, Request $request): string
    {
        $journal = $this->journal($request);
        $row = $this->manuscript($request, $journal);
        $dismissals = Dismissals::posted((string) file_get_contents('php://input'));
        if (!$row || !$dismissals || !$this->isGenuinePost($request, $dismissals->token)) {
            return $this->refusal();
        }
        try {
            $document = $journal
                ->client()
                ->dismiss($row->id, People::account($request->getUser()->getId()), $dismissals);
        } catch (ServiceError $error) {
            return $this->json(
                ['error' => Words::cause($error->reason, $error->getMessage())],
                $error->temporary ? 503 : 400,
            );
        }
        // If the feed brought something in the meantime, it is either newer, or the feed has more to come.
        $journal
            ->documents()
            ->all()
            ->where(['id' => $row->id, 'state' => 'done', 'score' => $row->score])
            ->update(Documents::columnsOf($document));
        return $this->json([]);
    }

    /** Sends and polls in a request for which nobody waits. See Visitor. */
    public function work(array $args, Request $request): string
    {
        if (!$this->isGenuinePost($request)) {
            return $this->refusal();
        }
        $journal = $this->journal($request);
        if (Visitor::drivesWork() && $journal->isActive()) {
            ignore_user_abort(true);
            (new Exchange($journal))->send();
            (new Exchange($journal))->poll();
        }
        return $this->json([]);
    }

    /** Null unless this person may screen it. */
    private function submission(Request $request, Journal $journal): ?Submission
    {
        $submission = Repo::submission()->get((int) $request->getUserVar('submissionId'));
        return (new Access($journal, $request->getUser()))->allows($submission) ? $submission : null;
    }

    private function manuscript(Request $request, Journal $journal): ?\stdClass
    {
        $submission = $this->submission($request, $journal);
        $id = Documents::id(Documents::MANUSCRIPT, (int) $request->getUserVar('fileId'));
        return $submission
            ? $journal
                ->documents()
                ->kept()
                ->where(['id' => $id, 'submission_id' => $submission->getId()])
                ->first()
            : null;
    }

    private function listing(Journal $journal, Submission $submission): string
    {
        $screening = new Screening($journal, $submission);
        $checkable = $screening->checkable();
        $rows = $journal
            ->documents()
            ->kept()
            ->where(['submission_id' => $submission->getId(), 'role' => Documents::MANUSCRIPT])
            ->get()
            ->keyBy('file_id');
        $files = $screening
            ->files()
            ->filter(static fn (SubmissionFile $file, int $id): bool => $rows->has($id) || $checkable->has($id))
            ->map(
                static fn (SubmissionFile $file, int $id): array => [
                    'id' => $id,
                    'name' => $file->getLocalizedData('name'),
                    'stage' => Words::get("stage.{$file->getData('fileStage')}"),
                    'checkable' => $checkable->has($id),
                    ...self::result($rows->get($id)),
                ],
            );
        return $this->json(['files' => $files->values()->all(), 'trouble' => $journal->trouble()]);
    }

    /** @return array<string, mixed> */
    private static function result(?\stdClass $row): array
    {
        return [
            'state' => $row->state ?? 'unchecked',
            'score' => isset($row->score) ? (float) $row->score : null,
            'level' => $row?->level,
            'cause' => Words::cause($row?->error_code, $row?->error_message),
            'report' => $row?->state === 'done' ? self::address(self::PAGE, 'report', self::naming($row)) : null,
        ];
    }

    /** @return array<string, int> */
    private static function naming(\stdClass $row): array
    {
        return ['submissionId' => (int) $row->submission_id, 'fileId' => (int) $row->file_id];
    }
}

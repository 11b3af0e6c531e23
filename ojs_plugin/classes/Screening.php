<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes;

use APP\facades\Repo;
use APP\submission\Submission;
use Illuminate\Support\Collection;
use PKP\submissionFile\SubmissionFile;

/** Decides which of a submission's files the service should have. It never calls the service. */
final class Screening
{
    private const STAGES = [
        SubmissionFile::SUBMISSION_FILE_SUBMISSION,
        SubmissionFile::SUBMISSION_FILE_REVIEW_FILE,
        SubmissionFile::SUBMISSION_FILE_REVIEW_REVISION,
    ];
    /** An article's galleys in one language hold the same text, so only the first of these is sent. */
    private const GALLEY_SUFFIXES = [
        'pdf',
        'html',
        'htm',
        'xhtml',
        'docx',
        'odt',
        'epub',
        'rtf',
        'doc',
        'txt',
        'md',
        'tex',
    ];

    private readonly Documents $documents;
    private ?string $authorsDigest = null;

    public function __construct(private readonly Journal $journal, private readonly Submission $submission)
    {
        $this->documents = $journal->documents();
    }

    /** Brings the rows into line with the submission as it is now. */
    public function update(): void
    {
        $galleys = $this->galleyFileIds();
        $own = fn () => $this->documents->kept()->where('submission_id', $this->submission->getId());
        $own()->where('role', Documents::SOURCE)->whereNotIn('file_id', $galleys)->update(Errand::Erase->columns());
        if (!$this->journal->isActive()) {
            return;
        }
        $published = strtotime((string) $this->submission->getCurrentPublication()?->getData('datePublished')) ?: null;
        foreach ($galleys as $fileId) {
            $this->documents->add(
                Documents::SOURCE,
                $this->submission->getId(),
                $fileId,
                $published,
                $this->authorsDigest(),
            );
        }
        if ($this->isTime()) {
            $this->checkable()->each($this->add(...));
        }
        $outdated = fn () => $own()->where('authors_digest', '!=', $this->authorsDigest());
        $outdated()->where('state', '!=', 'erased')->whereNull('errand')->update(Errand::Send->columns());
        $outdated()->update(['authors_digest' => $this->authorsDigest()]);
    }

    /** An editor's click: checks it for the first time, or again. */
    public function check(SubmissionFile $file): void
    {
        $this->add($file);
        $id = Documents::id(Documents::MANUSCRIPT, $file->getData('fileId'));
        $this->documents
            ->all()
            ->where('id', $id)
            ->update([...Errand::Check->columns(), ...Documents::WAITING]);
    }

    /** @return Collection<int, SubmissionFile> The first appearance of each stored file, by its id, oldest first */
    public function files(): Collection
    {
        return self::firstAppearances($this->copies());
    }

    /** @return Collection<int, SubmissionFile> Those of files() that the manager chose to have checked */
    public function checkable(): Collection
    {
        $choices = $this->journal->choices();
        $section = (int) $this->submission->getCurrentPublication()?->getData('sectionId');
        if ($this->submission->getData('submissionProgress') || in_array($section, $choices->skippedSections, true)) {
            return new Collection();
        }
        $genres = $choices->checkedGenres($this->journal->id);
        $chosen = static fn (SubmissionFile $file): bool => in_array((int) $file->getData('genreId'), $genres, true);
        return self::firstAppearances($this->copies()->filter($chosen));
    }

    /** @return Collection<int, SubmissionFile> */
    private function copies(): Collection
    {
        return Repo::submissionFile()
            ->getCollector()
            ->filterBySubmissionIds([$this->submission->getId()])
            ->filterByFileStages(self::STAGES)
            ->getMany()
            ->collect();
    }

    private static function firstAppearances(Collection $copies): Collection
    {
        $fileId = static fn (SubmissionFile $file): int => $file->getData('fileId');
        return $copies->sortBy(static fn (SubmissionFile $file): int => $file->getId())->unique($fileId)->keyBy($fileId);
    }

    private function isTime(): bool
    {
        return $this->submission->getData('status') === Submission::STATUS_QUEUED &&
            match ($this->journal->choices()->when) {
                'submission' => true,
                'review' => $this->submission->getData('stageId') >= WORKFLOW_STAGE_ID_EXTERNAL_REVIEW,
                'hand' => false,
            };
    }

    private function add(SubmissionFile $file): void
    {
        $replaced = Repo::submissionFile()->getRevisions($file->getId())->count() > 1;
        $handedIn = strtotime(
            max($file->getData($replaced ? 'updatedAt' : 'createdAt'), $this->submission->getData('dateSubmitted')),
        );
        $this->documents->add(
            Documents::MANUSCRIPT,
            $this->submission->getId(),
            $file->getData('fileId'),
            $handedIn,
            $this->authorsDigest(),
        );
    }

    /** @return list<int> */
    private function galleyFileIds(): array
    {
        $publication = $this->submission->getCurrentPublication();
        if ($publication?->getData('status') !== Submission::STATUS_PUBLISHED) {
            return [];
        }
        $genres = Choices::manuscriptGenres($this->journal->id);
        $ranked = [];
        foreach ($publication->getData('galleys') as $galley) {
            $file = $galley->getFile();
            $suffix = strtolower(pathinfo((string) $file?->getData('path'), PATHINFO_EXTENSION));
            $rank = array_search($suffix, self::GALLEY_SUFFIXES, true);
            // Imported galleys often have no genre.
            if (
                $rank !== false &&
                (!$file->getData('genreId') || in_array((int) $file->getData('genreId'), $genres, true))
            ) {
                $ranked[(string) $galley->getLocale()][$rank] ??= $file->getData('fileId');
            }
        }
        return array_values(array_map(static fn (array $files): int => $files[min(array_keys($files))], $ranked));
    }

    private function authorsDigest(): string
    {
        return $this->authorsDigest ??= (new People($this->journal))->digest($this->submission);
    }
}

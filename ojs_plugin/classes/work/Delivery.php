<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes\work;

use APP\facades\Repo;
use APP\plugins\generic\retold\classes\Documents;
use APP\plugins\generic\retold\classes\Errand;
use APP\plugins\generic\retold\classes\Journal;
use APP\plugins\generic\retold\classes\People;
use Illuminate\Database\Query\Builder;
use League\Flysystem\FilesystemException;
use Retold\Client\Backoff;
use Retold\Client\Document;
use Retold\Client\ServiceError;
use Retold\Client\Upload;

/** One try at one document's errand. */
final class Delivery
{
    private const DAY_SECONDS = 86400;

    private readonly Errand $errand;

    public function __construct(private readonly Journal $journal, private readonly \stdClass $row)
    {
        $this->errand = Errand::from($row->errand);
    }

    /** @throws ServiceError if it is to be tried again, since the other errands would most likely fail too */
    public function attempt(): void
    {
        // Put off beforehand, so that a file that kills the process cannot hold up the rest.
        $failures = $this->row->failures + 1;
        $this->row()->update(['failures' => $failures, 'due_at' => time() + Backoff::seconds($failures)]);
        try {
            $this->run();
            $this->journal->noteError(null);
        } catch (ServiceError $error) {
            $cause = ['error_code' => $error->reason, 'error_message' => $error->getMessage()];
            if ($error->reason === 'collection_not_found') {
                (new Connection($this->journal))->startOver();
                throw $error;
            }
            if ($error->temporary || $this->errand === Errand::Erase) {
                $this->row()->where('state', 'waiting')->update($cause);
                throw $error;
            }
            $this->row()->update([...Documents::WAITING, 'errand' => null, 'state' => 'failed', ...$cause]);
        }
    }

    private function run(): void
    {
        $client = $this->journal->client();
        if ($this->errand === Errand::Erase) {
            $client->eraseDocument($this->row->id);
            $this->row()->delete();
            return;
        }
        $document = ($this->errand === Errand::Confirm ? $this->lookUp() : null) ?? $this->send();
        if ($this->errand === Errand::Check && in_array($document->state, ['done', 'failed'], true)) {
            $document = $client->check($this->row->id);
        }
        $this->row()->update(['errand' => null, ...Documents::columnsOf($document)]);
    }

    /** The row, unless it was given another errand in the meantime, or its authors changed. */
    private function row(): Builder
    {
        $unchanged = [
            'id' => $this->row->id,
            'errand' => $this->row->errand,
            'authors_digest' => $this->row->authors_digest,
        ];
        return $this->journal->documents()->all()->where($unchanged);
    }

    private function lookUp(): ?Document
    {
        try {
            return $this->journal->client()->document($this->row->id);
        } catch (ServiceError $error) {
            return $error->reason === 'document_not_found' ? null : throw $error;
        }
    }

    private function send(): Document
    {
        $submission = Repo::submission()->get((int) $this->row->submission_id);
        $stored = app()->get('file')->get($this->row->file_id);
        $missing = new ServiceError(ServiceError::FILE_MISSING, 'The file is gone.', false);
        try {
            // Through OJS's file service, since a plugin may keep the files elsewhere than on this disk.
            $content = $submission && $stored ? app()->get('file')->fs->readStream($stored->path) : throw $missing;
        } catch (FilesystemException) {
            throw $missing;
        }
        $copy = tmpfile();
        if (!$copy || stream_copy_to_stream($content, $copy) === false) {
            throw new ServiceError('no_room', 'The site could not write a temporary file.', true);
        }
        return $this->journal
            ->client()
            ->putDocument(
                $this->row->id,
                new Upload(
                    path: stream_get_meta_data($copy)['uri'],
                    name: $stored->path,
                    collection: $this->journal->collection(),
                    role: $this->row->role,
                    authors: (new People($this->journal))->authorsOf($submission),
                    work: "submission-{$submission->getId()}",
                    handedIn: $this->handedIn(),
                    bulk: $this->row->role === Documents::SOURCE,
                ),
            );
    }

    /** The time limit counts from this, so a document that is past the limit goes without it, or it would vanish at once. */
    private function handedIn(): ?int
    {
        $days = $this->journal->choices()->settings()['keep_days'];
        $late = $days !== null && $this->row->handed_in + $days * self::DAY_SECONDS < time() + self::DAY_SECONDS / 24;
        return $late || $this->row->handed_in === null ? null : (int) $this->row->handed_in;
    }
}

<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes;

use Illuminate\Database\Query\Builder;
use Illuminate\Support\Facades\DB;
use Retold\Client\Document;

/**
 * A journal's documents: a row for each stored file, however many stages it was copied to.
 * Beside the service's states, a row may be `waiting` to be sent, or `erased` because its time was up.
 */
final class Documents
{
    public const MANUSCRIPT = 'submission';
    public const SOURCE = 'source';
    public const WAITING = ['state' => 'waiting', ...self::NO_RESULT];
    private const NO_RESULT = ['score' => null, 'level' => null, 'error_code' => null, 'error_message' => null];

    public function __construct(private readonly int $contextId) {}

    public static function id(string $role, int $fileId): string
    {
        return ($role === self::SOURCE ? 'galley-' : 'file-') . $fileId;
    }

    /** @return array<string, mixed> */
    public static function columnsOf(Document $document): array
    {
        return [
            'state' => $document->state,
            'score' => $document->score,
            'level' => $document->level,
            'error_code' => $document->errorCode,
            'error_message' => $document->errorMessage,
        ];
    }

    public function all(): Builder
    {
        return DB::table(Tables::DOCUMENTS)->where('context_id', $this->contextId);
    }

    /** All but those on their way to being erased. */
    public function kept(): Builder
    {
        return $this->all()->where(
            fn (Builder $row) => $row->whereNull('errand')->orWhere('errand', '!=', Errand::Erase->value),
        );
    }

    public function due(): Builder
    {
        return $this->all()->whereNotNull('errand')->where('due_at', '<=', time());
    }

    /** Has a file sent, unless it is known already. */
    public function add(string $role, int $submissionId, int $fileId, ?int $handedIn, string $authorsDigest): void
    {
        $id = self::id($role, $fileId);
        $row = [
            'handed_in' => $handedIn,
            'authors_digest' => $authorsDigest,
            ...Errand::Send->columns(),
            ...self::WAITING,
        ];
        $whose = ['context_id' => $this->contextId, 'submission_id' => $submissionId, 'file_id' => $fileId];
        if (!DB::table(Tables::DOCUMENTS)->insertOrIgnore(['id' => $id, 'role' => $role, ...$whose, ...$row])) {
            $this->all()
                ->where(['id' => $id, 'errand' => Errand::Erase->value])
                ->update($row);
        }
    }

    /** Asks the files themselves, so that it also finds what was deleted without a hook. */
    public function retireDeleted(?int $submissionId = null): void
    {
        $holding = static fn (string $table): Builder => DB::table($table)->whereColumn(
            "$table.file_id",
            Tables::DOCUMENTS . '.file_id',
        );
        $this->kept()
            ->when($submissionId, static fn (Builder $rows) => $rows->where('submission_id', $submissionId))
            ->whereNotExists($holding('submission_files'))
            ->whereNotExists($holding('submission_file_revisions'))
            ->update(Errand::Erase->columns());
    }

    /** Takes in a change from the feed. Null is a document that the service no longer has. */
    public function follow(string $id, ?Document $document): void
    {
        $row = $this->all()->where('id', $id)->whereNull('errand');
        if ($document) {
            $row->update(self::columnsOf($document));
            return;
        }
        (clone $row)->where('role', self::MANUSCRIPT)->update(['state' => 'erased', ...self::NO_RESULT]);
        // The time limit is for manuscripts. An article is a source for as long as it is published.
        $row->where('role', self::SOURCE)->update([...Errand::Send->columns(), ...self::WAITING]);
    }
}

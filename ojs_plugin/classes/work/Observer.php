<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes\work;

use APP\plugins\generic\retold\classes\Journal;
use APP\plugins\generic\retold\classes\Tables;
use Illuminate\Support\Facades\DB;
use Illuminate\Support\Facades\Event;
use PKP\observers\events\DecisionAdded;
use PKP\observers\events\SubmissionSubmitted;
use PKP\plugins\Hook;

/** Queues a job whenever a submission changes. It runs in people's requests, so it does nothing else. */
final class Observer
{
    /** Hooks for an edit fire before it is stored, and a worker must not look until it is. */
    private const EDIT_DELAY_SECONDS = 5;

    public static function register(): void
    {
        Event::listen(
            [SubmissionSubmitted::class, DecisionAdded::class],
            static fn (object $event) => self::changed($event->context->getId(), $event->submission->getId()),
        );
        self::on(['Submission::delete'], static fn (object $submission): int => $submission->getId());
        self::on(
            [
                'SubmissionFile::add',
                'SubmissionFile::edit',
                'SubmissionFile::delete',
                'Publication::publish',
                'Publication::unpublish',
            ],
            static fn (object $part): int => (int) $part->getData('submissionId'),
        );
        self::on(
            ['Galley::add', 'Galley::edit', 'Galley::delete', 'Author::add', 'Author::edit', 'Author::delete'],
            static fn (object $part): int => (int) DB::table('publications')
                ->where('publication_id', $part->getData('publicationId'))
                ->value('submission_id'),
        );
        Hook::add('Context::delete::before', static function (string $hook, array $args): bool {
            Journal::find($args[0]->getId())?->update(['path' => $args[0]->getPath()]);
            return Hook::CONTINUE;
        });
    }

    /** @param list<string> $hooks */
    private static function on(array $hooks, \Closure $submissionIdOf): void
    {
        foreach ($hooks as $name) {
            Hook::add($name, static function (string $hook, array $args) use ($submissionIdOf): bool {
                $id = $submissionIdOf($args[0]);
                $contextId =
                    $args[0]->getData('contextId') ??
                    DB::table('submissions')->where('submission_id', $id)->value('context_id');
                self::changed((int) $contextId, $id, str_ends_with($hook, '::edit') ? self::EDIT_DELAY_SECONDS : 0);
                return Hook::CONTINUE;
            });
        }
    }

    private static function changed(int $contextId, int $submissionId, int $delay = 0): void
    {
        if (Tables::exist() && (Journal::isEnabledIn($contextId) || Journal::find($contextId))) {
            dispatch(new ScreenJob($contextId, $submissionId))->delay($delay);
        }
    }
}

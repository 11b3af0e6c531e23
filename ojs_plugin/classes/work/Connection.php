<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes\work;

use APP\plugins\generic\retold\classes\Errand;
use APP\plugins\generic\retold\classes\Journal;
use Illuminate\Database\UniqueConstraintViolationException;
use Retold\Client\ServiceError;

/** Keeps the service in step with a journal's address, key and settings. Each call may throw a ServiceError. */
final class Connection
{
    public function __construct(private readonly Journal $journal) {}

    /** @return array<string, mixed> What the service says of itself */
    public function test(): array
    {
        $info = $this->journal->client()->info();
        try {
            $this->journal->update(['tenant' => $info['tenant'], 'methods' => json_encode($info['methods'])]);
        } catch (UniqueConstraintViolationException) {
            // As one tenant, two journals would see each other's manuscripts without having chosen to.
            throw new ServiceError('tenant_taken', 'Another journal of this site is that tenant.', true);
        }
        return $info;
    }

    /** Whether the address and key have worked since they were last changed. */
    public function isKnown(): bool
    {
        return $this->journal->row->connection_digest === $this->journal->connectionDigest();
    }

    public function isInStep(): bool
    {
        return $this->isKnown() && $this->journal->row->choices_digest === $this->choicesDigest();
    }

    public function bringInStep(): void
    {
        if (!$this->isKnown()) {
            $this->test();
            $this->startOver();
        }
        if (!$this->isInStep()) {
            $choices = $this->journal->choices();
            $this->journal->client()->share($choices->share);
            $this->journal->client()->putCollection($this->journal->collection(), $choices->settings());
            $this->journal->update(['choices_digest' => $this->choicesDigest()]);
            $this->journal->noteError(null);
        }
    }

    /** This may be another service, or an emptied one, so nothing is taken to be there. */
    public function startOver(): void
    {
        $this->journal
            ->documents()
            ->all()
            ->whereNull('errand')
            ->where('state', '!=', 'erased')
            ->update(Errand::Confirm->columns());
        $this->journal
            ->documents()
            ->all()
            ->where('due_at', '>', 0)
            ->update(['due_at' => 0]);
        $this->journal->update([
            'connection_digest' => $this->journal->connectionDigest(),
            'choices_digest' => null,
            'feed_after' => 0,
        ]);
    }

    private function choicesDigest(): string
    {
        $choices = $this->journal->choices();
        return hash('sha256', json_encode([$choices->share, $choices->settings()]));
    }
}

<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes;

use Illuminate\Contracts\Encryption\DecryptException;
use Illuminate\Database\Query\Builder;
use Illuminate\Support\Facades\Crypt;
use Illuminate\Support\Facades\DB;
use PKP\config\Config;
use PKP\context\Context;
use PKP\db\DAORegistry;
use Retold\Client\Client;
use Retold\Client\ServiceError;

/** A journal as a tenant of the service, with one collection. */
final class Journal
{
    public readonly int $id;
    /** Null once the journal has been deleted. */
    private readonly ?string $livePath;

    private function __construct(public readonly \stdClass $row)
    {
        $this->id = (int) $row->context_id;
        $this->livePath = DB::table('journals')->where('journal_id', $this->id)->value('path');
    }

    public static function find(int $contextId): ?self
    {
        $row = Tables::exist() ? DB::table(Tables::JOURNALS)->where('context_id', $contextId)->first() : null;
        return $row ? new self($row) : null;
    }

    public static function open(Context $context): self
    {
        $journal = self::find($context->getId());
        if (!$journal) {
            $row = [
                'context_id' => $context->getId(),
                'path' => $context->getPath(),
                'secret' => bin2hex(random_bytes(32)),
                'place' => self::place(),
            ];
            DB::table(Tables::JOURNALS)->insertOrIgnore($row);
        }
        return $journal ?? self::find($context->getId());
    }

    public static function isEnabledIn(int $contextId): bool
    {
        return (bool) DAORegistry::getDAO('PluginSettingsDAO')->getSetting($contextId, 'retoldplugin', 'enabled');
    }

    public function query(): Builder
    {
        return DB::table(Tables::JOURNALS)->where('context_id', $this->id);
    }

    /** @param array<string, mixed> $columns */
    public function update(array $columns): void
    {
        $this->query()->update($columns);
        foreach ($columns as $name => $value) {
            $this->row->$name = $value;
        }
    }

    public function documents(): Documents
    {
        return new Documents($this->id);
    }

    public function isDeleted(): bool
    {
        return $this->livePath === null;
    }

    /** Otherwise nothing is sent, though what was deleted is still erased. */
    public function isActive(): bool
    {
        return !$this->isDeleted() && self::isEnabledIn($this->id) && $this->isConfigured();
    }

    public function isConfigured(): bool
    {
        return $this->address() !== '' && ($this->siteKey() !== '' || $this->row->encrypted_key !== null);
    }

    /** Then the site may be a copy, with the original's key, and must not change the original's documents. */
    public function hasMoved(): bool
    {
        return $this->row->place !== self::place();
    }

    public function settleHere(): void
    {
        $this->update(['place' => self::place(), 'queued_at' => 0]);
        $this->noteError(null);
    }

    public function choices(): Choices
    {
        return Choices::fromJson($this->row->choices);
    }

    public function collection(): string
    {
        return "journal-$this->id";
    }

    public static function siteAddress(): string
    {
        return (string) Config::getVar('retold', 'address');
    }

    public function address(): string
    {
        return self::siteAddress() ?: (string) $this->row->address;
    }

    public function hasSiteKey(): bool
    {
        return $this->siteKey() !== '';
    }

    public function setConnection(string $address, #[\SensitiveParameter] ?string $key): void
    {
        $this->update(['address' => $address, 'encrypted_key' => $key === null ? null : Crypt::encryptString($key)]);
    }

    public function connectionDigest(): string
    {
        return hash_hmac('sha256', "{$this->address()} {$this->key()}", $this->row->secret);
    }

    /** Why the service may not be called at all. */
    public function obstacle(): ?ServiceError
    {
        return match (true) {
            !$this->isConfigured() => new ServiceError('not_connected', 'The journal has no address or no key.', true),
            $this->hasMoved() => new ServiceError('moved', 'The site may be a copy.', true),
            default => null,
        };
    }

    /** @throws ServiceError */
    public function client(): Client
    {
        if ($obstacle = $this->obstacle()) {
            throw $obstacle;
        }
        return new Client(new GuzzleTransport(), $this->address(), $this->key());
    }

    /** Null notes that the service answered. */
    public function noteError(?ServiceError $error): void
    {
        if ($error || $this->row->error_code !== null) {
            $this->update(['error_code' => $error?->reason, 'error_message' => $error?->getMessage()]);
        }
    }

    /** Why nothing gets through just now. */
    public function trouble(): ?string
    {
        return Words::cause($this->obstacle()?->reason ?? $this->row->error_code, $this->row->error_message);
    }

    /** A hash, so that a search and replace of the site's address leaves it alone. */
    private static function place(): string
    {
        $address = preg_replace('~^https?://|/+$~', '', (string) Config::getVar('general', 'base_url'));
        return hash('sha256', $address . "\n" . Config::getVar('database', 'name'));
    }

    /** It counts only beside the administrator's address, or a manager could have it sent anywhere. */
    private function siteKey(): string
    {
        $path = $this->livePath ?? $this->row->path;
        return self::siteAddress() === '' ? '' : (string) Config::getVar('retold', "key[$path]");
    }

    private function key(): string
    {
        try {
            return $this->siteKey() ?: Crypt::decryptString((string) $this->row->encrypted_key);
        } catch (DecryptException) {
            // The site's app_key was changed. The client then reports a bad key, and the manager enters it again.
            return '';
        }
    }
}

<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes;

/** What the service has yet to be told about a document. It stays in the row until it is done, however long that takes. */
enum Errand: string
{
    case Send = 'send';
    /** Send it, and have it checked again if it was there. */
    case Check = 'check';
    /** Send it only if it is not there, as after a change of address or key. */
    case Confirm = 'confirm';
    case Erase = 'erase';

    /** @return array<string, mixed> The columns of a row that has this errand, due now */
    public function columns(): array
    {
        return ['errand' => $this->value, 'failures' => 0, 'due_at' => 0];
    }
}

<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes;

use Illuminate\Database\Migrations\Migration;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Support\Facades\Schema;

/** No table has a foreign key: a row must outlive its file or journal until the service has erased it too. */
final class Tables extends Migration
{
    public const JOURNALS = 'retold_journals';
    public const DOCUMENTS = 'retold_documents';

    /** The command line loads every plugin that is on disk, installed or not. */
    public static function exist(): bool
    {
        static $exist = false;
        return $exist = $exist || Schema::hasTable(self::DOCUMENTS);
    }

    public function up(): void
    {
        if (!Schema::hasTable(self::JOURNALS)) {
            Schema::create(self::JOURNALS, self::journals(...));
        }
        if (!Schema::hasTable(self::DOCUMENTS)) {
            Schema::create(self::DOCUMENTS, self::documents(...));
        }
    }

    private static function journals(Blueprint $table): void
    {
        $table->bigInteger('context_id')->primary();
        $table->string('path')->comment('Names its key in config.inc.php, even once the journal is gone.');
        $table->string('secret', 64)->comment('Keys the hashes that stand for authors.');
        $table->string('place', 64)->comment('A hash of where the site was when it was last known to be the original.');
        $table->text('address')->nullable();
        $table->text('encrypted_key')->nullable();
        $table->text('choices')->nullable();
        $table->text('methods')->nullable();
        $table->string('tenant')->nullable()->unique();
        $table->string('connection_digest', 64)->nullable()->comment('Of the address and key that were last used.');
        $table->string('choices_digest', 64)->nullable()->comment('Of the settings that the service has.');
        $table->bigInteger('feed_after')->default(0);
        $table->bigInteger('sources_after')->nullable()->comment('How far the search for published articles has come.');
        $table->bigInteger('queued_at')->default(0);
        $table->bigInteger('leased_until')->default(0);
        $table->string('error_code', 64)->nullable();
        $table->text('error_message')->nullable();
    }

    private static function documents(Blueprint $table): void
    {
        $table->string('id', 32)->primary()->comment('Its id in the service.');
        $table->bigInteger('context_id');
        $table->bigInteger('submission_id')->index();
        $table->bigInteger('file_id');
        $table->string('role', 16);
        $table->bigInteger('handed_in')->nullable();
        $table->string('authors_digest', 64);
        $table->string('errand', 16)->nullable()->comment('What the service has yet to be told.');
        $table->integer('failures')->default(0);
        $table->bigInteger('due_at')->default(0);
        $table->string('state', 16);
        $table->double('score')->nullable();
        $table->string('level', 16)->nullable();
        $table->string('error_code', 64)->nullable();
        $table->text('error_message')->nullable();
        $table->index(['context_id', 'errand']);
    }
}
